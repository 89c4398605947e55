"""Conviction: the player asks and the GM agrees, in either order. Nobody is kept waiting meanwhile."""

from combat.engine import Action, Choice, Fighter, Rules, State
from combat.engine.bout import Bout
from combat.engine.choice import Verb

from .records import RECORDS, GritFighter


def grit_back(own: GritFighter) -> int:
    return -(-(own.full_grit - own.grit) // 2)


def _gain(rules: Rules, own: GritFighter) -> str:
    return f"{rules['conviction-fire']} Fire" + f" and {grit_back(own)} Grit" * bool(grit_back(own))


def _may_call(state: State, me: Fighter) -> tuple[None, ...]:
    own = RECORDS.own(me)
    has_one = own.allowed or (own.convictions < state.rules["conviction-uses"] and not own.pleads)
    return (None,) if has_one and state.phase == "turns" and state.entrant(me.key).is_player else ()


def _offer(state: State, me: Fighter, action: Action) -> Choice:
    own = RECORDS.own(me)
    gain = _gain(state.rules, own)
    detail = (
        f"The GM agrees: gain {gain}." if own.allowed else f"Ask the GM for {gain}. Lose, and your faith is shaken."
    )
    return Choice(action, "Conviction", "other", detail=detail, minor=True)


def _call(bout: Bout, action: Action, choice: Choice) -> None:
    me = bout[action.by]
    if RECORDS.own(me).allowed:
        grant(bout, me)
        return
    RECORDS.keep(bout, me.key, pleads=True)
    RECORDS.say(bout, "pleads", me.key, f"{me.name} says that this fight is about what they hold dear. GM?")


def grant(bout: Bout, me: Fighter) -> None:
    """Give the Fire and Grit of a Conviction."""
    own, fire = RECORDS.own(me), bout.rules["conviction-fire"]
    grit = grit_back(own)
    RECORDS.keep(bout, me.key, grit=own.grit + grit, pleads=False, allowed=False, convictions=own.convictions + 1)
    RECORDS.add_fire(bout, me.key, fire)
    text = f"{me.name} fights with Conviction, and gains {_gain(bout.rules, own)}!"
    RECORDS.say(bout, "conviction", me.key, text, tone="super", shout="Conviction")


def start_crises(bout: Bout) -> None:
    """At the end, give a crisis of faith to each loser who used Conviction. A draw gives none."""
    for me in bout.state.fighters.values():
        if RECORDS.own(me).convictions and bout.state.winner not in (None, me.side):
            RECORDS.keep(bout, me.key, in_crisis=True)
            text = f"{me.name} staked everything on this, and has a crisis of faith."
            RECORDS.say(bout, "crisis", me.key, text, tone="knock-out")


CONVICTION = Verb(_offer, _call, _may_call)
