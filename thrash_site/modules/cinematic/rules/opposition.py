"""The six tiers of opposition, and the ready encounter."""

from collections.abc import Mapping
from functools import cache

from pydantic import PositiveInt

from campaigns.rulebook import MoveEffect
from campaigns.rulebook.modules import modules
from campaigns.rulebook.schema import Count, Frozen, Line
from characters.rules.build import Color
from combat.engine import Npc, NpcMove

from . import ID
from .records import TierId

ATTACK_AP = 2
STEPS = 2  # hexes, with an attack
TOKEN_HEALTH = 1  # an extra has none, and the engine needs something to take


class Tier(Frozen):
    id: TierId
    name: Line
    pitch: Line
    color: Color
    level: Count
    ap: PositiveInt
    attack: Count
    damage: Count
    defense: Count
    grit: Count = 0
    health: PositiveInt | None = None
    grit_damage: Count | None = None
    tireless: bool = False  # earlier defences take nothing off the next

    @property
    def is_extra(self) -> bool:
        return self.health is None

    def npc(self, name: str = "", attack: str = "Attack", defense: str = "Defend") -> Npc:
        effects = {MoveEffect.DODGE: 1, MoveEffect.SLIPS_HOLD: 1}
        effects |= {MoveEffect.RESETS_DEFENSE: 1} if self.tireless else {}
        moves = (
            NpcMove(name=attack, ap=ATTACK_AP, av=self.attack, damage=self.damage, move=STEPS),
            NpcMove(name=defense, kind="defense", av=self.defense, effects=effects),
        )
        facts = {"tier": self.id, "full_grit": self.grit, "grit_damage": self.grit_damage}
        return Npc(
            name=name or self.name,
            level=self.level,
            moves=moves,
            health=self.health or TOKEN_HEALTH,
            ap=self.ap,
            modules={ID: {name: value for name, value in facts.items() if value}},
        )


class Foe(Frozen):
    tier: TierId
    name: Line
    attack: Line
    defense: Line
    count: PositiveInt = 1

    @property
    def npc(self) -> Npc:
        return tiers()[self.tier].npc(self.name, self.attack, self.defense)


class ReadyEncounter(Frozen):
    name: Line
    pitch: Line
    tip: Line
    foes: tuple[Foe, ...]


@cache
def tiers() -> Mapping[str, Tier]:
    """Weakest first."""
    return {id: Tier.model_validate({**data, "id": id}) for id, data in modules()[ID].catalogue["tiers"].items()}


@cache
def ready_encounter() -> ReadyEncounter:
    return ReadyEncounter(**modules()[ID].catalogue["encounter"])


@cache
def is_extra(tier: str | None) -> bool:
    """Whether they have neither Grit nor Health, and go by the degree of a hit alone."""
    return tier is not None and tiers()[tier].is_extra
