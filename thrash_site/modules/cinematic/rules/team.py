"""Team attacks. The lead calls, every helper answers at once, and the lead's next attack has what they gave."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from campaigns.rulebook.modules import modules
from campaigns.rulebook.schema import Frozen, Id, Line
from campaigns.rulebook.wording import signed
from combat.engine import Action, Amount, Choice, Fighter, Rules, State
from combat.engine.bout import Bout
from combat.engine.choice import Extra, Verb
from combat.engine.conditions import reveal
from combat.engine.frozen import replace
from combat.engine.rounds import decided
from combat.engine.verbs.attacks import attack_keys, cannot_attack

from . import ID, checks, fire
from .degrees import NAMES, Degree
from .records import RECORDS, Help, Team, stands_with

HELP, LEND = "help", "lend"
QUESTIONS = {HELP: ("Help the team attack?", "to help"), LEND: ("Add your Fire?", "to add Fire")}
_WITH = "trait-"


class Way(Frozen):
    """One way to help, and what is rolled for it."""

    name: Line
    attribute: Id
    trait: Id


@cache
def ways() -> Mapping[str, Way]:
    return {id: Way(**data) for id, data in modules()[ID].catalogue["ways"].items()}


def av_for(rules: Rules, result: Degree) -> int:
    if result == "fumble":
        return -rules["help-av-fumble"]
    return 0 if result == "failure" else rules[f"help-av-{result}"]


def fire_for(rules: Rules, result: Degree, held: int) -> int:
    """How much of what they hold a helper may add."""
    if result in ("fumble", "failure"):
        return 0
    return held if result == "exceptional" else min(held, rules[f"help-fire-{result}"])


def could_help(state: State, lead: Fighter) -> list[Fighter]:
    allies = (stands_with(state, key, lead) for key in state.fighters if key != lead.key)
    free = (ally for ally in allies if ally and not (ally.duel or ally.barred("act") or state.holder_of(ally.key)))
    return [ally for ally in free if ally.ap >= state.rules["help-ap"]]


def _team(state: State) -> Team:
    team = RECORDS.shared(state).team
    assert team
    return team


def _change(bout: Bout, **changes: Any) -> None:
    RECORDS.share(bout, team=replace(_team(bout.state), **changes))


def _without(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(other for other in keys if other != key)


def advance(bout: Bout, team: Team) -> bool:
    """Ends a team attack that is over or has lapsed, and stops waiting for anyone who can no longer answer."""
    state = bout.state
    if team.struck_with is not None:
        if state.exchange:
            return False
    elif state.turn == team.lead and not bout[team.lead].hidden and not decided(state):
        gone = (key for key in (*team.checking, *team.lending) if not stands_with(state, key, bout[team.lead]))
        if key := next(gone, None):
            _answered(bout, key)
        return key is not None
    RECORDS.share(bout, team=None)
    return True


def _answered(bout: Bout, key: str) -> None:
    team = _team(bout.state)
    _change(bout, checking=_without(team.checking, key), lending=_without(team.lending, key))
    _say_if_ready(bout)


def _say_if_ready(bout: Bout) -> None:
    team = _team(bout.state)
    if team.helps and not team.is_gathering:
        lead = bout[team.lead]
        text = f"The team is ready: {lead.name} has {signed(team.av)} AV and {fire.at_hand(bout.state, lead)} Fire."
        RECORDS.say(bout, "team-ready", lead.key, text, tone="super")


def launch(bout: Bout, team: Team, spent: int) -> None:
    _change(bout, struck_with=spent)
    if team.helps:
        text = f"All together! {bout[team.lead].name} strikes for the team."
        RECORDS.say(bout, "finisher", team.lead, text, tone="super", shout="Team finisher")


def take_back(bout: Bout) -> None:
    _change(bout, struck_with=None)


# The lead


def _may_call(state: State, me: Fighter) -> tuple[None, ...]:
    has_allies = any(stands_with(state, key, me) for key in state.fighters if key != me.key)
    return (None,) if has_allies and not (state.entrant(me.key).allotment or RECORDS.shared(state).team) else ()


def _offer_call(state: State, me: Fighter, action: Action) -> Choice:
    detail = "Ask your side to help with your next attack."
    choice = Choice(action, "Team attack", "other", cannot_attack(state, me), detail, minor=True)
    choice.unless("you are in a duel" if me.duel else None)
    moves, ap = state.kit(me.key).moves, me.ap + me.bonus_ap
    if not any(max(1, moves[key].ap.total) <= ap for key in attack_keys(state, me)):
        choice.unless("you have too few AP to attack")
    return choice.unless(
        None if could_help(state, me) else f"nobody is free to spend {state.rules['help-ap']} AP on it"
    )


def _call(bout: Bout, action: Action, choice: Choice) -> None:
    reveal(bout, action.by)
    me = bout[action.by]
    RECORDS.share(bout, team=Team(me.key, tuple(ally.key for ally in could_help(bout.state, me))))
    RECORDS.say(bout, "team", me.key, f"{me.name} calls for a team attack!", tone="super", shout="Team attack")


def _may_go(state: State, me: Fighter) -> tuple[None, ...]:
    team = RECORDS.team_led_by(state, me)
    return (None,) if team and team.is_gathering else ()


def _offer_go(state: State, me: Fighter, action: Action) -> Choice:
    return Choice(action, "Stop waiting", "other", detail="Go on with the help that you have.", minor=True)


def _go(bout: Bout, action: Action, choice: Choice) -> None:
    _change(bout, checking=(), lending=())
    RECORDS.say(bout, "go-now", action.by, f"{bout[action.by].name} waits no longer.")
    _say_if_ready(bout)


# The helpers


def _best_ways_first(state: State, me: Fighter) -> list[str]:
    return sorted(ways(), key=lambda id: -checks.action_value(state, me, ways()[id].attribute, ways()[id].trait).total)


def _other_traits(state: State, me: Fighter, use: str | None) -> Iterator[Extra]:
    sheet, usual = state.sheet(me.key), ways()[use or ""].trait
    for id, name in {line.id: line.name for line in sheet.traits if line.id != usual}.items():
        if (bonus := sheet.bonus(id)) > 0:
            yield Extra(_WITH + id, f"Use {name}", f"+{bonus} in place of the usual trait, if it fits")


def _offer_help(state: State, me: Fighter, action: Action) -> Choice:
    way = ways()[action.use or ""]
    av = checks.action_value(state, me, way.attribute, action.add[0].removeprefix(_WITH) if action.add else way.trait)
    choice = Choice(action, way.name, "react", "only one trait counts" if action.add[1:] else None, av.working)
    return checks.offered(choice, state, me, av, what="help")


def _help(bout: Bout, action: Action, choice: Choice) -> None:
    roll, result = checks.made(bout, action, choice)
    me, team, av = bout[action.by], _team(bout.state), av_for(bout.rules, result)
    lends = (me.key,) if fire_for(bout.rules, result, RECORDS.own(me).fire) else ()
    helps = (*team.helps, Help(me.key, result, av))
    _change(bout, checking=_without(team.checking, me.key), lending=(*team.lending, *lends), helps=helps)
    text = (
        f"{me.name} helps ({choice.label.lower()}): {roll.total}, {NAMES[result]}{f', for {signed(av)} AV' * bool(av)}."
    )
    RECORDS.say(bout, "helps", me.key, text, tone="attack", roll=roll.told(), cost=str(choice.cost))
    _say_if_ready(bout)


def _offer_lend(state: State, me: Fighter, action: Action) -> Choice:
    help = next(help for help in _team(state).helps if help.by == me.key)
    most = fire_for(state.rules, help.degree, RECORDS.own(me).fire)
    amount = Amount("Fire", 1, max(1, most), max(1, most))
    detail = "What is not spent stays yours."
    reason = None if most else "you have no Fire"
    return Choice(action, f"Add {amount.chosen(action)} Fire", "roll", reason, detail, amount=amount)


def _lend(bout: Bout, action: Action, choice: Choice) -> None:
    assert choice.amount
    me, amount = bout[action.by], choice.amount.chosen(action)
    _change(bout, helps=tuple(replace(it, fire=amount) if it.by == me.key else it for it in _team(bout.state).helps))
    RECORDS.say(bout, "lends", me.key, f"{me.name} adds {amount} Fire.", tone="super")
    _answered(bout, me.key)


def _declining(label: str, told: str) -> Verb:
    def perform(bout: Bout, action: Action, choice: Choice) -> None:
        RECORDS.say(bout, "declines", action.by, f"{bout[action.by].name} {told}.")
        _answered(bout, action.by)

    return Verb(lambda state, me, action: Choice(action, label, "turn", minor=True), perform)


CALL = Verb(_offer_call, _call, _may_call)
GO_NOW = Verb(_offer_go, _go, _may_go)
ANSWERS = {
    HELP: {
        HELP: Verb(_offer_help, _help, _best_ways_first, _other_traits),
        "pass": _declining("Not now", "stays out of it"),
    },
    LEND: {LEND: Verb(_offer_lend, _lend), "pass": _declining("Keep my Fire", "keeps their Fire")},
}
