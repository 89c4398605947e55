"""Degrees of success."""

from typing import Literal

from combat.engine import Rules

Degree = Literal["fumble", "failure", "tie", "basic", "special", "exceptional"]
HITS: tuple[Degree, ...] = ("basic", "special", "exceptional")
NAMES: dict[Degree, str] = {
    "fumble": "an exceptional failure",
    "failure": "a failure",
    "tie": "a tie",
    "basic": "a basic success",
    "special": "a special success",
    "exceptional": "an exceptional success",
}


def degree(rules: Rules, margin: int) -> Degree:
    """`margin` is the total less what it was up against."""
    if abs(margin) >= rules["degree-exceptional"]:
        return "exceptional" if margin > 0 else "fumble"
    if margin <= 0:
        return "failure" if margin else "tie"
    return "special" if margin >= rules["degree-special"] else "basic"
