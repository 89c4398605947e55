"""Who is on the stage, and the animation for each of their moves. Events name a move, and never say how it looks."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from characters.figures import Look, anchors, animations
from characters.figures.animations import Animation, animation
from characters.rules import Move
from characters.rules.animations import animation_of, animations_of
from combat.npcs.move_lists import with_listed_animation

# For a move that is on no sheet: a blade duel's technique, or one that a module has made up.
_ARMED = ("slash", "overhead-cut", "thrust")
_UNARMED = ("straight", "roundhouse", "jab")
_OBJECTS = (
    *("car", "chair", "crate", "oil-drum", "table", "television", "window"),
    *("wooden-door", "metal-door", "paper-door", "stone-statue", "wooden-statue"),
)


# Each of these solves a skeleton, and a fight asks for the same few again and again.
anchors_of = lru_cache(maxsize=4096)(anchors)
place_of = lru_cache(maxsize=4096)(animations.place_of)
victim_place = lru_cache(maxsize=1024)(animations.victim_place)


def drawing_of_object(key: str) -> str:
    """The effect that stands for an object, by the catalogue's id in its key. Homebrew goes by the id's last word."""
    kind = key.partition(".")[0]
    alike = (each for each in _OBJECTS if each.rpartition("-")[2] == kind.rpartition("-")[2])
    return kind if kind in _OBJECTS else next(alike, "crate")


@dataclass(frozen=True)
class Performer:
    key: str
    look: Look
    far: bool  # of the right-hand corner
    moves: Collection[Move] = ()  # secret: a cue shows one only once an event has named it

    def move(self, name: str) -> Move | None:
        return next((with_listed_animation(move) for move in self._moves_and_parts() if move.name == name), None)

    def _moves_and_parts(self) -> Iterator[Move]:
        yield from self.moves
        for move in self.moves:
            yield from move.parts

    def attack(self, name: str, hit: str, number: int, *, airborne: bool = False) -> Animation:
        """For one hit of a move. `number` counts strikes, so after a flurry it runs ahead of the combo's parts."""
        move = self.move(name)
        if move is None or not move.hits:
            plain = _ARMED if self.is_armed else _UNARMED
            return animation(plain[(number - 1) % len(plain)])
        places = [place for place, each in enumerate(move.hits) if each.name == hit] or [0]
        return animations_of(move, airborne=airborne)[min(places, key=lambda place: abs(place + 1 - number))]

    def other(self, name: str, otherwise: str) -> Animation:
        """For a defence, a movement or an action."""
        move = self.move(name)
        return animation_of(move.opening_defense or move) if move else animation(otherwise)

    @property
    def is_armed(self) -> bool:
        return self.look.weapon != Look().weapon
