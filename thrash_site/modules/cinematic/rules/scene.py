"""What the module's own templates are given."""

from dataclasses import dataclass

from campaigns.rulebook.wording import signed
from combat.engine import State, Viewer

from . import fire
from .degrees import NAMES
from .records import RECORDS, Help, Team, stands_with


@dataclass(frozen=True, slots=True)
class Helper:
    key: str
    name: str
    waiting: bool
    degree: str = ""
    result: str = ""
    av: str = ""
    fire: int = 0


@dataclass(frozen=True, slots=True)
class Banner:
    """A team attack, from the call until its exchange is over."""

    lead: str
    helpers: tuple[Helper, ...]
    av: str
    fire: int
    is_ready: bool
    has_struck: bool


@dataclass(frozen=True, slots=True)
class Plea:
    key: str
    name: str
    holds_dear: str


@dataclass(frozen=True, slots=True)
class GritScene:
    team: Banner | None
    pleas: tuple[Plea, ...]  # for the GM to answer


def scene(state: State, viewer: Viewer) -> GritScene:
    team = RECORDS.shared(state).team
    pleading = (me for me in state.standing() if RECORDS.own(me).pleads) if viewer.gm else ()
    pleas = tuple(Plea(me.key, me.name, RECORDS.own(me).holds_dear) for me in pleading)
    return GritScene(_banner(state, team) if team and not state.fighters[team.lead].hidden else None, pleas)


def _banner(state: State, team: Team) -> Banner | None:
    lead, helps = state.fighters[team.lead], {help.by: help for help in team.helps}
    asked = (stands_with(state, key, lead) for key in state.fighters if key in helps or key in team.checking)
    helpers = tuple(_helper(team, me.key, me.name, helps.get(me.key)) for me in asked if me)
    pot = fire.at_hand(state, lead) if team.struck_with is None else team.struck_with
    banner = Banner(lead.name, helpers, signed(team.av), pot, not team.is_gathering, team.struck_with is not None)
    return banner if helpers else None


def _helper(team: Team, key: str, name: str, help: Help | None) -> Helper:
    if help is None:
        return Helper(key, name, waiting=True)
    result = NAMES[help.degree].partition(" ")[2].removesuffix(" success")
    return Helper(key, name, key in team.lending, help.degree, result, signed(help.av), help.fire)
