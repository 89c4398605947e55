"""Whole fights between bots."""

from collections import Counter
from collections.abc import Iterable, Mapping

from campaigns.rulebook import MoveEffect
from characters.rules import Sheet
from combat.engine import kinds, steps
from combat.engine.autopilot import automatic_action
from combat.engine.events import Event
from combat.engine.frozen import replace
from combat.engine.prompts import asked
from combat.engine.setup import Entrant, Floor, Orders, Rules, Setup
from combat.engine.state import State

from .deciding import act
from .profiles import DEFAULT_BOT, Bot
from .tally import MoveOf, Result

MOST_ROUNDS = 60  # a fight that is still going after this many is a draw
_DECISIONS = ("turn", "answer")
_MOST_ACTIONS = 100 * MOST_ROUNDS  # for each fighter; it ends a module's fight that counts no rounds
_HARM: tuple[kinds.ReadableKind[kinds.HarmByMove], ...] = (kinds.HIT, kinds.BLOCKED, kinds.GRAZED, kinds.INTERCEPTED)


def duel_setup(a: Sheet, b: Sheet, rules: Rules, floor: Floor | None = None) -> Setup:
    """A fight of two, whose keys and sides are "a" and "b"."""
    return Setup("", rules, (Entrant("a", a), Entrant("b", b)), floor)


def simulate(
    setup: Setup, bots: Mapping[str, Bot], seed: str, fights: Iterable[int], *, swap: bool = False
) -> list[Result]:
    """Plays the fights with these numbers. A fighter who is not in `bots` gets the default one.

    Everyone is in sight, and no standing orders apply. With `swap` the order of joining, which breaks ties and gives
    the places on a map, is reversed in every other fight.
    """
    entrants = tuple(_ready(entrant) for entrant in setup.entrants)
    orders_of_joining = (entrants, entrants[::-1] if swap else entrants)
    return [
        _fight(
            replace(setup, seed=f"{seed}/{number}", entrants=orders_of_joining[number % 2]),
            bots,
            f"bots/{seed}/{number}",
        )
        for number in fights
    ]


def _ready(entrant: Entrant) -> Entrant:
    """In sight, and rolling initiative unasked unless they have an intercept to call first."""
    orders = Orders(roll_initiative=not entrant.kit.intercepts)
    return replace(entrant, hidden=False, orders=orders).sharing_kit(entrant)


def _fight(setup: Setup, bots: Mapping[str, Bot], seed: str) -> Result:
    """One fight, as `steps.apply` would play it. For speed, bots also answer turns and attacks that offer no choice."""
    opening = steps.opening(setup)
    state, events = opening.state, opening.events
    for _ in range(_MOST_ACTIONS * len(setup.entrants)):
        key, question = next(iter(asked(state).items()), (None, None))
        action = None if question in _DECISIONS else automatic_action(state)
        if action:
            step = steps.step(state, action)
        elif key:
            step = act(state, key, bots.get(key, DEFAULT_BOT), seed)
        else:
            break
        state = step.state
        events += step.events
        if state.round > MOST_ROUNDS:
            break
    return _result(state, events)


def _result(state: State, events: list[Event]) -> Result:
    damage: Counter[MoveOf] = Counter()
    uses: Counter[MoveOf] = Counter()
    making: dict[str, str] = {}  # each fighter's latest move
    for event in events:
        if attack := event.read(kinds.ATTACK, kinds.COUNTER):
            making[attack["who"]] = attack["move"]
            uses[attack["who"], attack["move"]] += attack["number"] == 1
        elif (defended := event.read(kinds.DEFENDED)) and defended["how"] == MoveEffect.REFLECTS:
            making[defended["who"]] = defended["defense"]
        elif (harm := event.read(*_HARM)) and harm["damage"]:
            by, move = harm["on"], harm["move"]
            damage[by, move if event.kind == kinds.INTERCEPTED else making.get(by, move)] += harm["damage"]
    fallen = tuple(key for key, fighter in state.fighters.items() if fighter.status == "out")
    health = {key: fighter.health for key, fighter in state.fighters.items()}
    winner = state.winner if state.round <= MOST_ROUNDS else None
    return Result(winner, min(state.round, MOST_ROUNDS), fallen, health, dict(damage), dict(uses))
