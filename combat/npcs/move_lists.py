"""The move lists that come with the game. Each is written for level 1, and shifted to any other."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple, Self

from pydantic import model_validator

from campaigns.rulebook.schema import Frozen, Id, Line
from characters.rules import Move
from characters.rules.build import Color
from characters.rules.ready.loading import load
from combat.engine import Npc, NpcMove
from combat.engine.playable import fault_of

WRITTEN_AT = 1
MOST = 999  # of an Action Value, or of damage


class Ladder(NamedTuple):
    """What each level adds to the numbers of level 1."""

    attack: tuple[int, ...]
    defense: tuple[int, ...]
    damage: tuple[int, ...]


# A lone NPC's numbers rise more slowly than a player's, because its Health and its attacks each round rise faster.
_LONE = Ladder(attack=(-1, 0, 1, 1, 1, 2), defense=(-1, 0, 1, 2, 2, 3), damage=(0, 0, 0, 0, 0, 0))
# A squad attacks each fighter once at any level, so it has to keep pace with them.
_SQUAD = Ladder(attack=(-2, 0, 2, 3, 4, 5), defense=(-2, 0, 1, 2, 3, 4), damage=(-1, 0, 0, 1, 1, 2))


class NpcMoveList(Frozen):
    id: Id
    name: Line
    archetype: Line
    pitch: Line
    tip: Line  # how to run it
    squad: bool = False
    color: Color
    accent: Color
    moves: tuple[NpcMove, ...]

    def npc(self, level: int) -> Npc:
        """Like a player's fighter, it has no super at level 0."""
        moves = tuple(move for move in self.moves if level or not move.super)
        return at_level(Npc(name=self.name, level=WRITTEN_AT, squad=self.squad, moves=moves), level)

    @model_validator(mode="after")
    def _can_fight(self) -> Self:
        if not {"attack", "defense"} <= {move.kind for move in self.npc(0).moves}:
            raise ValueError("it needs an attack and a defence")
        for move in self.npc(WRITTEN_AT).moves:
            if fault := fault_of(move.as_move()):
                raise ValueError(f"{move.name}: {fault}")
        return self


@cache
def move_lists() -> dict[str, NpcMoveList]:
    return {each.id: each for each in load("move_lists", NpcMoveList, __package__)}


@cache
def _listed_animations() -> dict[tuple[str, str, str | None], str]:
    moves = (move.as_move() for each in move_lists().values() for move in each.moves)
    return {(move.name, move.kind, move.type): move.animation for move in moves}


def with_listed_animation(move: Move) -> Move:
    """An NPC stored by 0.1.0 has a list's moves without their animations. A fighter's move is left alone."""
    if move.animation or move.based_on or move.name != move.title:
        return move
    listed = _listed_animations().get((move.name, move.kind, move.type))
    return replace(move, animation=listed) if listed else move


def at_level(npc: Npc, level: int) -> Npc:
    """The same NPC at another level, with every move's Action Value and damage shifted to match."""
    ladder = _SQUAD if npc.squad else _LONE

    def shifted(value: int | None, steps: tuple[int, ...]) -> int | None:
        return None if value is None else max(0, min(MOST, value + steps[level] - steps[npc.level]))

    def shift(move: NpcMove) -> NpcMove:
        av = shifted(move.av, ladder.attack if move.kind == "attack" else ladder.defense)
        return move.model_copy(update={"av": av, "damage": shifted(move.damage, ladder.damage)})

    return npc.model_copy(update={"level": level, "moves": tuple(map(shift, npc.moves))})
