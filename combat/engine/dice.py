"""Dice and rolls. Nothing here is random: a die follows from the seed and from whose roll it is."""

from dataclasses import dataclass
from hashlib import blake2b

from campaigns.rulebook import Sum

from .kinds import RollData

D6 = 6
D10 = 10
MOST_DICE = 12  # in one roll


def derive(seed: str, fighter: str, purpose: str, count: int, sides: int) -> int:
    """A die's face, from a hash. An undo rolls the same again, and no roll predicts anyone else's."""
    digest = blake2b(f"{seed}\0{fighter}\0{purpose}\0{count}".encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest) % sides + 1


@dataclass(frozen=True)
class Die:
    face: int
    typed: bool = False


@dataclass(frozen=True)
class Pool:
    """The d10s of one roll. The best face counts; with `matching`, equal faces add up first."""

    count: int = 1
    matching: bool = False

    @property
    def names(self) -> list[str]:
        """What each die is called in `Action.dice`."""
        return ["roll", *(f"roll-{number}" for number in range(2, self.count + 1))]


ONE_DIE = Pool()


@dataclass(frozen=True)
class Roll:
    av: Sum
    dice: tuple[Die, ...]
    dug: int = 0  # the bonus from digging deep
    matching: bool = False

    @property
    def result(self) -> int:
        """What the dice come to."""
        if len(self.dice) == 1:
            return self.dice[0].face
        faces = [die.face for die in self.dice]
        return max(face * faces.count(face) for face in faces) if self.matching else max(faces)

    @property
    def bare(self) -> int:
        return self.av.total + self.result

    @property
    def total(self) -> int:
        return self.bare + self.dug

    def told(self) -> RollData:
        """The roll as an event stores it."""
        return {
            "av": self.av.total,
            "working": self.av.working,
            "dice": [die.face for die in self.dice],
            "typed": any(die.typed for die in self.dice),
            "dug": self.dug,
            "total": self.total,
        }
