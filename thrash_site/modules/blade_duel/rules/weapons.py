"""What a weapon is in a duel."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from campaigns.rulebook import core_rulebook
from campaigns.rulebook.modules import modules
from campaigns.rulebook.schema import Amount, Count, Frozen, Id, Line

from . import ID
from .techniques import Numbers


@dataclass(frozen=True)
class DuelWeapon:
    id: str = "fists"
    name: str = "Fists"
    points: int = 0
    bleeds: bool = False
    life: int = 0
    full_life: int = 0

    @property
    def is_real(self) -> bool:
        return self.id != FISTS.id

    @property
    def is_broken(self) -> bool:
        return self.is_real and not self.life

    @property
    def summary(self) -> str:
        return f"{self.points} attack points{', bleeding' * self.bleeds}"


FISTS = DuelWeapon()


def edges() -> Mapping[str, Any]:
    """The duelling data of the rulebook's weapons, the classic duelling one first."""
    return modules()[ID].catalogue["edges"]


class Carried(Frozen):
    """A weapon as a sheet records it. Its numbers are looked up when a duel begins."""

    id: Id
    name: Line
    damage: Amount = 0  # its bonus in an ordinary fight
    worn: Count = 0

    def weapon(self, number: Numbers) -> DuelWeapon:
        edge, life = edges().get(self.id), number("blade-weapon-life")
        points = number(f"attack-points-{self.id}") if edge else number("attack-points-homebrew") * max(1, self.damage)
        return DuelWeapon(self.id, self.name, points, bool(edge and edge["bleeds"]), max(0, life - self.worn), life)


def on_loan() -> dict[str, Carried]:
    """The weapons that the GM can lend to anyone for one duel."""
    return {id: Carried(id=id, name=core_rulebook().weapons[id].name) for id in edges()}
