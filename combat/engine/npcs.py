"""Simplified NPCs and minion squads: a level and a move list with final numbers."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES, MoveEffect, Part, Sum
from campaigns.rulebook.animations import check_suits
from campaigns.rulebook.modules import ModuleData
from campaigns.rulebook.options import TOP_LEVEL
from campaigns.rulebook.schema import AnimationId, AttackType, Count, Posture
from characters.rules import Move, Sheet

from .frozen import replace
from .setup import Entrant, Name, Orders, Rules

NPC_ORDERS = Orders(roll_initiative=True)


class NpcMove(BaseModel):
    """A defence with no effects is a dodge."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    name: Name
    key: Name | None = None  # by default the name, in lower case with hyphens
    kind: Literal["attack", "defense", "movement", "action"] = "attack"
    ap: Annotated[int, Field(ge=0, le=99)] = 0
    av: Annotated[int, Field(ge=-99, le=999)] | None = None
    damage: Count | None = None
    move: Count = 1
    type: AttackType = "strike"
    posture: Posture = "standing"
    range: Annotated[int, Field(ge=1, le=99)] | None = None
    super: bool = False
    effects: dict[MoveEffect, Annotated[int, Field(ge=0, le=99)]] = {}
    animation: AnimationId | None = None

    @model_validator(mode="after")
    def _animation_suits_it(self) -> Self:
        check_suits(self.animation, self.kind)
        return self

    @property
    def slug(self) -> str:
        return self.key or "-".join(self.name.lower().split())

    def as_move(self) -> Move:
        damage = None if self.damage is None else _final("base", self.damage)
        return Move(
            key=self.slug,
            id=self.slug,
            name=self.name,
            title=self.name,
            tier="super" if self.super else "special",
            kind=self.kind,
            ap=_final("base", self.ap),
            super=Sum(int(self.super)),  # never paid; it marks the move as one that costs Super
            av=None if self.av is None else _final("AV", self.av),
            damage=damage,
            move=_final("base", self.move),
            type=self.type,
            posture=self.posture,
            reach=self.range or 1,
            ranged=bool(self.range),
            effects=self.effects or ({MoveEffect.DODGE: 1} if self.kind == "defense" else {}),
            animation=self.animation or "",
        )


class Npc(BaseModel):
    """Health and AP follow the level unless they are given. So does every rank that a rule asks for."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    format: Literal["thrash-npc/1"] = "thrash-npc/1"
    name: Name
    level: Annotated[int, Field(ge=0, le=TOP_LEVEL)] = 1
    moves: Annotated[tuple[NpcMove, ...], Field(max_length=40)]
    squad: bool = False
    health: Annotated[int, Field(ge=1, le=9999)] | None = None
    ap: Annotated[int, Field(ge=1, le=99)] | None = None
    modules: ModuleData = {}  # what each module needs to know of them, which goes on their sheet

    @model_validator(mode="after")
    def _moves_have_their_own_keys(self) -> Self:
        keys = [move.slug for move in self.moves]
        if twice := [key for key in keys if keys.count(key) > 1]:
            raise ValueError(f"two moves are called “{twice[0]}”")
        return self

    def entrant(self, key: str, rules: Rules, *, players: int = 1, **fields: Any) -> Entrant:
        """`players` is how many a squad must be able to attack in a round. `fields` are the entrant's own."""
        health, ap = rules[f"npc-health-{self.level}"], rules[f"npc-ap-{self.level}"]
        if self.squad:
            health += rules["squad-health"]
            cheapest = min((max(1, move.ap) for move in self.moves if move.kind == "attack"), default=0)
            ap = min(99, max(ap, cheapest * players))
        sheet = self._sheet(self.health or health, self.ap or ap, rules["npc-rank"] + self.level).capped(rules.av_cap)
        return replace(Entrant(key, sheet, allotment=self.ap or ap, orders=NPC_ORDERS), **fields)

    def _sheet(self, health: int, ap: int, rank: int) -> Sheet:
        proficiency = _final("level", rank)
        return Sheet(
            name=self.name,
            power_level=self.level,
            groove="classic",
            attributes=dict.fromkeys(ATTRIBUTES, rank),
            techniques=dict.fromkeys(TECHNIQUES, rank),
            finesse=proficiency,
            force=proficiency,
            precision=proficiency,
            health=_final("level", health),
            ki=Sum(0),
            super_limit=Sum(0),
            initiative=Sum.of(Part(f"Agility {rank} ÷ 2", rank // 2)),
            ap_gain=ap,
            ap_cap=ap,
            foci=(),
            traits=(),
            effects={},
            moves={move.slug: move.as_move() for move in self.moves},
            weapons={},
            modules=self.modules,
        )


def _final(label: str, value: int) -> Sum:
    return Sum.of(Part.named(label, value))
