"""Holding, gaining and spending Drama Dice, and whose dice a minion may use."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from combat.engine import Fighter, State
from combat.engine.bout import Bout
from combat.engine.gm import MOST_ON_A_GAUGE
from combat.engine.plugins import FightPlugin
from combat.engine.records import Record

from . import ID

# What dice are spent on, as `Spend.id`.
ON_KI, ON_ROLL, ON_POWER = "drama-ki", "drama-roll", "drama-power"
NOBODY = ""


@dataclass(frozen=True)
class DramaFighter(Record):
    drama: Annotated[int, Field(ge=0, le=MOST_ON_A_GAUGE)] = 0
    master: str | None = None  # a key, or NOBODY; None leaves it to `DramaRecords.master`


@dataclass(frozen=True)
class DramaExchange(Record):
    """What the attack under way has done so far, so that a combo gives its dice once."""

    hurt: Mapping[str, int] = field(default_factory=dict)
    afflicted: tuple[str, ...] = ()


def in_words(count: int) -> str:
    return f"{count} Drama {'Die' if count == 1 else 'Dice'}"


class DramaRecords(FightPlugin[DramaFighter, DramaExchange]):
    id = ID
    own_shape = DramaFighter
    shared_shape = DramaExchange

    def is_minion(self, state: State, me: Fighter) -> bool:
        return state.entrant(me.key).allotment is not None or bool(self.own(me).master)

    def could_serve(self, state: State, me: Fighter) -> list[Fighter]:
        allies = (other for other in state.standing() if other.side == me.side and other.key != me.key)
        return [other for other in allies if not other.hidden and not self.is_minion(state, other)]

    def master(self, state: State, me: Fighter) -> Fighter | None:
        """The fighter whose dice this minion may use, while they stand on the same side and in sight."""
        if not self.is_minion(state, me):
            return None
        named, allies = self.own(me).master, self.could_serve(state, me)
        return next((it for it in allies if (state.entrant(it.key).npc if named is None else it.key == named)), None)

    def at_hand(self, state: State, me: Fighter) -> int:
        master = self.master(state, me)
        return self.own(me).drama + (self.own(master).drama if master else 0)

    def gain(self, bout: Bout, key: str, count: int) -> int:
        """Change their dice by this count. Gives how many they now have."""
        self.keep(bout, key, drama=min(MOST_ON_A_GAUGE, self.own(bout[key]).drama + count))
        return self.own(bout[key]).drama

    def earn(self, bout: Bout, key: str, number: str, why: str) -> None:
        me, count = bout[key], bout.rules[number]
        if count and not me.out and not self.is_minion(bout.state, me):
            held = self.gain(bout, key, count)
            self.say(bout, "gains", key, f"{me.name} gains {in_words(count)} {why}, and has {held}.")

    def pay(self, bout: Bout, key: str, count: int) -> Fighter | None:
        """Spend dice, their own first. Gives the master, if any came from there."""
        me = bout[key]
        master, own = self.master(bout.state, me), min(count, self.own(me).drama)
        self.gain(bout, key, -own)
        if master and count > own:
            self.gain(bout, master.key, own - count)
            return master
        return None


RECORDS = DramaRecords()
