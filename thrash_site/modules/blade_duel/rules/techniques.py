"""Techniques. The two that come with the module are made of the same parts as the GM's own."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from campaigns.rulebook.alphabet import alphabetical
from campaigns.rulebook.modules import modules
from campaigns.rulebook.schema import Count, Frozen
from campaigns.rulebook.wording import signed

from . import ID

Timing = Literal["opening", "strike", "parry"]
Cut = Literal["none", "half", "full"]
Numbers = Callable[[str], int]
NAME_LENGTH = 40

_SUCCESS = {"opening": "on winning control", "strike": "if it lands", "parry": "if the parry holds"}
_DEFENDER = {"opening": "your guard dice this round", "strike": "the defender’s die", "parry": "your die"}
_CUTS = {"none": "", "half": "½Strength", "full": "weapon"}


class Technique(Frozen):
    name: Annotated[str, StringConstraints(min_length=1, max_length=NAME_LENGTH, pattern=r"^[^\x00]*$")]
    timing: Timing = "strike"
    ki: Count = 0
    recharge: Count = 0  # the rounds after this one in which it cannot be used
    control: Annotated[int, Field(ge=-11, le=11)] = 0  # of an opening
    defense: Annotated[int, Field(ge=-5, le=5)] = 0  # on the defender's die
    # What success does to the other duellist:
    guard: Count = 0
    cut: Cut = "none"  # half is ½Strength; full is Strength and the weapon, and may bleed
    damage: Count = 0  # on top of the cut
    armed: bool = False  # it needs a weapon

    @property
    def effect(self) -> str:
        return "; ".join(self._effects()) or "no effect"

    def _effects(self) -> Iterator[str]:
        if self.control and self.timing == "opening":
            yield f"{signed(self.control)} control"
        if self.defense:
            yield f"{signed(self.defense)} to {_DEFENDER[self.timing]}"
        harm = " + ".join(str(part) for part in (_CUTS[self.cut], self.damage) if part)
        if payoff := [
            text for text in (harm and f"does {harm} damage", self.guard and f"takes {self.guard} guard") if text
        ]:
            yield f"{_SUCCESS[self.timing]}, {' and '.join(map(str, payoff))}"

    @property
    def summary(self) -> str:
        terms = [self.timing.title(), f"{self.ki} Ki"]
        terms += [f"recharge {self.recharge}"] * bool(self.recharge) + ["needs a weapon"] * self.armed
        return f"{', '.join(terms)}: {self.effect}."


PLAIN_STRIKE = Technique(name="Strike", cut="full")
PLAIN_PARRY = Technique(name="Parry", timing="parry")


@cache
def _catalogued() -> list[tuple[str, Technique, dict[str, str]]]:
    return [
        (id, Technique(**{part: value for part, value in entry.items() if part != "numbers"}), entry["numbers"])
        for id, entry in modules()[ID].catalogue["techniques"].items()
    ]


def standard(number: Numbers) -> dict[str, Technique]:
    """The module's own techniques. They are not validated, as a house rule may go past what the GM's form allows."""
    return {
        id: technique.model_copy(update={part: number(name) for part, name in numbers.items()})
        for id, technique, numbers in _catalogued()
    }


def every(number: Numbers, own: Mapping[str, Technique]) -> dict[str, Technique]:
    return standard(number) | dict(sorted(own.items(), key=lambda item: (alphabetical(item[1].name), item[0])))
