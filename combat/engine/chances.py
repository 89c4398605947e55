"""The odds of a choice, as data. `odds` works them out, or a module does for a fight that it runs itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

Goal = Literal["hit", "defend", "counter", "check", "lead"]
Against = Literal["block", "dodge", "defence", "no defence"]
CERTAIN = Fraction(1)


def percent(chance: Fraction) -> int:
    """To the nearest whole number, except that only the impossible is 0 and only the certain 100."""
    return int(100 * chance) if chance in (0, 1) else max(1, min(99, int(100 * chance + Fraction(1, 2))))


@dataclass(frozen=True)
class Damage:
    """After hardening and chip, over all of a move's hits. What a knock-back into a wall adds is not in it."""

    chances: Mapping[int, Fraction] = field(default_factory=lambda: {0: CERTAIN})  # of each amount

    @property
    def mean(self) -> float:
        return float(sum(amount * chance for amount, chance in self.chances.items()))

    @property
    def least(self) -> int:
        return min(self.chances)

    @property
    def most(self) -> int:
        return max(self.chances)

    def at_least(self, amount: int) -> Fraction:
        return sum((chance for each, chance in self.chances.items() if each >= amount), Fraction(0))


@dataclass(frozen=True)
class Odds:
    goal: Goal
    chance: Fraction  # that the first hit lands, the defence holds, the counter lands (ties too) or the check succeeds
    dealt: Damage = field(default_factory=Damage)
    taken: Damage = field(default_factory=Damage)  # from the hit that is being answered
    against: Against | None = None  # what an attack is taken to meet first
    knock_out: Fraction | None = None  # of the other fighter; None unless their Health is known
    knocked_out: Fraction = Fraction(0)
    buffer: str = ""  # the name of what a module has put in front of Health, if this exchange may wear it down
    worn: Damage = field(default_factory=Damage)  # off the other fighter's
    worn_own: Damage = field(default_factory=Damage)
    turned_by: int | None = None  # for digging deep: the least Destiny that turns the result

    @property
    def percent(self) -> int:
        return percent(self.chance)
