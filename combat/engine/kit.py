"""A sheet's moves, sorted for a fight, with those that everybody has and no sheet lists."""

from dataclasses import dataclass
from typing import Any

from campaigns.rulebook import MoveEffect as Fx
from campaigns.rulebook import Part, Sum
from campaigns.rulebook.formula import TAUNT_SKILL
from campaigns.rulebook.schema import Change
from characters.rules import Move, Sheet

from .frozen import replace
from .playable import why_unplayable

TAUNT = "taunt"
ESCAPE = "escape"
DASH = "dash"


@dataclass(frozen=True)
class Bonus:
    """A situational change to every hit of an attack: from a jump, a Super Enhancement or the GM's modifier."""

    label: str
    av: int = 0
    damage: int = 0
    move: int = 0
    aerial: bool = False
    ap: int = 0
    ki: int = 0
    super: int = 0
    range: int = 0  # makes it a ranged attack
    effects: tuple[tuple[Fx, int], ...] = ()

    def on(self, move: Move) -> Move:
        change = Change.model_construct(
            **{name: getattr(self, name) for name in ("av", "damage", "move", "ap", "ki", "super")},
            posture="aerial" if self.aerial else None,
            effects=dict(self.effects),
        )
        move = move.changed(self.label, change).floored()
        return replace(move, reach=self.range, ranged=True) if self.range else move


class Kit:
    """One sheet's moves by role (attacks, defences and so on), with caches that last as long as the fight."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.taunt = _plain_taunt(sheet).capped(sheet.av_cap)
        self.escape = _plain_escape(sheet).capped(sheet.av_cap)
        own = {key: move for key, move in sheet.moves.items() if move.kind != "template"}
        self.borrowed = {id: line.strike for id, line in sheet.weapons.items() if not line.owned and id not in own}
        self.moves = own | self.borrowed
        self.moves.setdefault(TAUNT, self.taunt)
        self.moves.setdefault(ESCAPE, self.escape)
        self.unplayable = {key: why for key, move in self.moves.items() if (why := why_unplayable(move))}

        moves = self.moves.items()
        self.defenses = tuple(key for key, move in moves if move.kind == "defense" or move.opening_defense)
        self.attacks = tuple(
            key for key, move in moves if move.kind in ("attack", "combo") and key not in self.defenses
        )
        self.blasts = tuple(
            key for key in self.attacks if self.moves[key].effect(Fx.CANCELS_BLAST) and not self.moves[key].parts
        )
        self.breakfalls = tuple(key for key, move in moves if move.kind == "action" and move.effect(Fx.STAYS_UP))
        self.others = tuple(
            key for key, move in moves if move.kind in ("movement", "action") and key not in self.breakfalls
        )
        self.any_time = tuple(key for key in self.others if self.moves[key].effect(Fx.ANY_TIME))
        self.intercepts = any(self.defense(key).effect(Fx.INTERCEPTS) for key in self.defenses)
        # A simplified NPC's list may have no way to get about, which on a map would strand them.
        self.on_a_map = self.others
        if DASH not in self.moves and all(move.kind != "movement" for move in own.values()):
            self.moves[DASH], self.on_a_map = _plain_dash(sheet), (*self.others, DASH)
        self._variants: dict[tuple[str, tuple[str, ...], tuple[Bonus, ...]], Move] = {}
        self._hits: dict[tuple[str, tuple[str, ...], tuple[Bonus, ...]], tuple[Move, ...]] = {}
        self.studies: dict[object, Any] = {}  # what bots have worked out about it; it lasts as long as the kit

    def defense(self, key: str) -> Move:
        """The part of a move that is rolled as a defence."""
        move = self.moves[key]
        return move.opening_defense or move

    def variant(self, key: str, add: tuple[str, ...] = (), bonuses: tuple[Bonus, ...] = ()) -> Move:
        """The move with add-ons and bonuses on it. Working one out is slow and they recur, so each is kept."""
        move = self._variants.get((key, add, bonuses))
        if move is None:
            move = self.moves[key]
            move = move.using([option for option in move.options if option.id in add])
            for bonus in bonuses:
                move = bonus.on(move)
            self._variants[key, add, bonuses] = move
        return move

    def hits(self, key: str, add: tuple[str, ...], bonuses: tuple[Bonus, ...]) -> tuple[Move, ...]:
        hits = self._hits.get((key, add, bonuses))
        if hits is None:
            hits = self._hits[key, add, bonuses] = self.variant(key, add, bonuses).hits
        return hits


def _plain_taunt(sheet: Sheet) -> Move:
    av = Sum.of(Part.named("Presence", sheet.attributes.get("presence", 0))).plus("Taunt", sheet.bonus(TAUNT_SKILL))
    return Move(TAUNT, TAUNT, "Taunt", "Taunt", "basic", "action", av=av, effects={Fx.TAUNTS: 1})


def _plain_dash(sheet: Sheet) -> Move:
    agility = sheet.attributes.get("agility", 0)
    hexes = Sum.of(Part.named("base", 3), Part(f"Agility {agility} ÷ 2", agility // 2))
    return Move(DASH, DASH, "Dash", "Dash", "basic", "movement", ap=Sum.of(Part.named("base", 2)), move=hexes)


def _plain_escape(sheet: Sheet) -> Move:
    av = Sum.of(Part.named("Force", sheet.force.total), Part.named("Grapple", sheet.techniques.get("grapple", 0)))
    effects = {Fx.AGAINST_GRAPPLES: 1, Fx.SLIPS_HOLD: 1}
    return Move(ESCAPE, ESCAPE, "Break Free", "Break Free", "basic", "defense", av=av, effects=effects)
