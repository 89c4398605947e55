"""The fight as one viewer knows it: a state that the engine can run on, rebuilt without their secrets.

Odds and bots work on this alone. It holds what `view` shows, and the sheets of the fighters who are in sight.
"""

from dataclasses import replace
from operator import attrgetter

from campaigns.rulebook import Sum

from .dice import Die
from .events import Viewer
from .frozen import but
from .setup import NO_ORDERS, Entrant, Rules, Setup
from .state import Contest, Exchange, Fighter, State
from .views import BAR_STEPS

# Every field is in one list or the other. A test fails for a new one until it is.
OPEN_IN_A_FIGHTER = (
    *("key", "name", "side", "super", "ap", "status", "initiative", "rerolls", "bonus_ap", "defenses", "prone"),
    *("steady", "frozen", "jump", "pursuing", "hold", "guard", "duel", "modifiers", "waited", "acted", "super_ready"),
    *("hands", "sheathed", "at", "rolls", "health_shown", "modules"),
)
GUARDED_IN_A_FIGHTER = ("health", "ki", "destiny", "call", "was_desperate", "target", "kept_die", "hidden", "orders")
OPEN_IN_A_STATE = ("phase", "round", "rolling", "floor", "objects", "dropped", "audience", "modules")
GUARDED_IN_A_STATE = (
    *("setup", "fighters", "due", "order", "turn", "to_act", "exchange", "contest", "winner", "prompt_ids"),
)

GUESSED_HEALTH = 50  # stands in for a total that is not shown
_UNSEEN_DIE = Die(1)
_NOBODY = Fighter("", "", "", health=0, ki=0, super=0, ap=0, destiny=0)
_NOTHING = State(Setup("", Rules({}), ()), {})
_open_in_a_fighter = attrgetter(*OPEN_IN_A_FIGHTER)
_open_in_a_state = attrgetter(*OPEN_IN_A_STATE)


def player_of(key: str) -> Viewer:
    return Viewer(fighters=frozenset((key,)))


def as_known(state: State, viewer: Viewer) -> State:
    fighters, entrants = {}, []
    for key, fighter in state.fighters.items():
        if viewer.plays(key):
            fighters[key] = fighter
            entrants.append(state.entrant(key))
        elif not fighter.hidden:
            fighters[key] = _stranger(state, fighter)
            entrants.append(_as_seen(state.entrant(key), fighter))

    def seen(keys: tuple[str, ...]) -> tuple[str, ...]:
        return keys if len(fighters) == len(state.fighters) else tuple(key for key in keys if key in fighters)

    return but(
        _NOTHING,
        **dict(zip(OPEN_IN_A_STATE, _open_in_a_state(state), strict=True)),
        setup=replace(state.setup, seed="", entrants=tuple(entrants), latecomers=()),
        fighters=fighters,
        due=seen(state.due),
        order=seen(state.order),
        turn=state.turn if state.turn in fighters else None,
        to_act=seen(state.to_act),
        exchange=state.exchange and _exchange(state, state.exchange, viewer),
        contest=_contest(state.contest) if state.contest and state.contest.check.by in fighters else None,
        prompt_ids={key: id for key, id in state.prompt_ids.items() if viewer.plays(key)},
    )


def total_is_veiled(state: State, viewer: Viewer) -> bool:
    """Whether an attack has been rolled whose die this viewer has not seen."""
    if not (state.rules.hidden_totals and state.exchange and state.exchange.stage == "answer"):
        return False
    attack = state.exchange.attack
    return attack.target == attack.aim and not attack.reflected and not viewer.plays(attack.by)


def _stranger(state: State, fighter: Fighter) -> Fighter:
    health, ki = fighter.health, fighter.ki
    if fighter.health_shown != "exact":
        sheet = state.sheet(fighter.key)
        tenths = -(-health * BAR_STEPS // max(1, sheet.health.total)) if fighter.health_shown == "bar" else BAR_STEPS
        health, ki = tenths * GUESSED_HEALTH // BAR_STEPS, sheet.ki.total
    public = dict(zip(OPEN_IN_A_FIGHTER, _open_in_a_fighter(fighter), strict=True))
    return but(_NOBODY, **public, health=health, ki=ki)


def _as_seen(entrant: Entrant, fighter: Fighter) -> Entrant:
    sheet = entrant.kit.sheet
    if fighter.health_shown != "exact":
        sheet = replace(sheet, health=Sum(GUESSED_HEALTH))
    return but(entrant, sheet=sheet, health=None, ki=None, destiny=0, hidden=False, orders=NO_ORDERS, at=None)


def _exchange(state: State, exchange: Exchange, viewer: Viewer) -> Exchange:
    attack = exchange.attack
    if viewer.plays(attack.by):
        return exchange
    if attack.roll and total_is_veiled(state, viewer):
        attack = but(attack, roll=but(attack.roll, dice=(_UNSEEN_DIE,) * len(attack.roll.dice)))
    return but(exchange, attack=attack, before=None)


def _contest(contest: Contest) -> Contest:
    """The die of a move that waits behind a Super Finesse check is unseen even by its owner."""
    return but(contest, then=but(contest.then, dice={}), then_die=None) if contest.then else contest
