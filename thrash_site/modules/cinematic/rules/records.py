"""What a fight keeps for Fire and Grit."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from combat.engine import Fighter, Hex, State
from combat.engine.bout import Bout
from combat.engine.gm import MOST_ON_A_GAUGE
from combat.engine.plugins import FightPlugin
from combat.engine.records import Record
from combat.engine.setup import Name

from . import ID
from .degrees import Degree

Buy = Literal["die", "aim", "force", "multiplier", "chain"]
TierId = Literal["munchkin", "mook", "henchman", "lieutenant", "villain", "boss"]
Tally = Annotated[int, Field(ge=0, le=MOST_ON_A_GAUGE)]
Words = Annotated[str, StringConstraints(max_length=500, pattern=r"^[^\x00]*$")]
MOST_DETAILS = 12


@dataclass(frozen=True)
class GritFighter(Record):
    """A fighter's record. The first seven fields begin as the sheet or the roster has them."""

    full_grit: Tally = 0
    tier: TierId | None = None
    grit_damage: Tally | None = None  # a base that the GM has set, in place of weapons and Strength
    named_weapons: Annotated[tuple[Name, ...], Field(max_length=50)] = ()
    discount: Buy | None = None
    on_counters: Annotated[tuple[Buy, ...], Field(max_length=5)] = ()
    holds_dear: Words = ""

    grit: Tally = 0
    fire: Tally = 0
    reeling: bool = False  # an extra who is to lose their next turn
    pleads: bool = False  # has asked the GM for Conviction
    allowed: bool = False  # the GM has agreed to one before it was asked for
    convictions: Tally = 0  # so far
    in_crisis: bool = False
    tactic: Literal["finisher", "chip"] | None = None  # for a bot


@dataclass(frozen=True)
class Help:
    by: str
    degree: Degree
    av: int
    fire: int = 0  # offered. It stays the helper's until the attack spends it


@dataclass(frozen=True)
class Team:
    lead: str
    checking: tuple[str, ...]  # who has yet to help or decline
    lending: tuple[str, ...] = ()  # who has yet to say how much Fire they add
    helps: tuple[Help, ...] = ()
    struck_with: int | None = None  # the Fire that went into the attack, once it has been made

    @property
    def av(self) -> int:
        return sum(help.av for help in self.helps)

    @property
    def is_gathering(self) -> bool:
        return bool(self.checking or self.lending)


@dataclass(frozen=True)
class Idea:
    """An improvisation with options still to take."""

    by: str
    options: int
    ap: int  # that one of them can still return


@dataclass(frozen=True)
class Detail:
    text: Name
    at: Hex | None = None


@dataclass(frozen=True)
class GritFight(Record):
    team: Team | None = None
    idea: Idea | None = None
    details: Annotated[tuple[Detail, ...], Field(max_length=MOST_DETAILS)] = ()


class GritRecords(FightPlugin[GritFighter, GritFight]):
    id = ID
    own_shape = GritFighter
    shared_shape = GritFight

    def add_fire(self, bout: Bout, key: str, amount: int) -> int:
        """Change their Fire by this amount, which may be negative. Gives what they then have."""
        fire = max(0, min(MOST_ON_A_GAUGE, self.own(bout[key]).fire + amount))
        self.keep(bout, key, fire=fire)
        return fire

    def team_led_by(self, state: State, me: Fighter) -> Team | None:
        team = self.shared(state).team
        return team if team and team.lead == me.key else None


RECORDS = GritRecords()


def stands_with(state: State, key: str, lead: Fighter) -> Fighter | None:
    """That fighter, if they are in sight and on their feet on the lead's side."""
    other = state.fighters.get(key)
    return other if other and other.side == lead.side and not (other.out or other.hidden) else None
