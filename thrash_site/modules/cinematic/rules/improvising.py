"""Improvising: a check, and then options that put the scenery to work."""

from collections.abc import Iterator
from itertools import product

from combat.engine import Action, Choice, Fighter, Hex, State, floor
from combat.engine.bout import Bout
from combat.engine.choice import Verb
from combat.engine.frozen import replace
from combat.engine.hexes import distance
from combat.engine.rounds import decided

from . import checks
from .degrees import NAMES
from .records import MOST_DETAILS, RECORDS, Detail, Idea

OPTION = "option"
QUESTIONS = {OPTION: ("Take an option", "to improvise")}
UNSAID = "Something useful"


def _idea(state: State) -> Idea:
    idea = RECORDS.shared(state).idea
    assert idea
    return idea


def advance(bout: Bout, idea: Idea) -> bool:
    if idea.options and bout.state.turn == idea.by and not decided(bout.state):
        return False
    RECORDS.share(bout, idea=None)
    return True


def _take_option(bout: Bout) -> None:
    idea = _idea(bout.state)
    RECORDS.share(bout, idea=replace(idea, options=idea.options - 1))


def _option(state: State, action: Action, label: str, detail: str) -> Choice:
    left = _idea(state).options
    return Choice(action, label, "other", detail=f"{detail} {left} option{'s' * (left > 1)} left.")


def _may_improvise(state: State, me: Fighter) -> tuple[None, ...]:
    return () if state.entrant(me.key).allotment else (None,)


def _offer(state: State, me: Fighter, action: Action) -> Choice:
    choice = Choice(action, "Improvise", "other", "you are in the air" if me.jump else None, "Put the scenery to work.")
    return checks.offered(choice, state, me, checks.action_value(state, me, "intelligence", "spot"), what="improvise")


def _improvise(bout: Bout, action: Action, choice: Choice) -> None:
    roll, result = checks.made(bout, action, choice)
    failed = result in ("fumble", "failure")
    options = 0 if failed else bout.rules[f"improvise-{'basic' if result == 'tie' else result}"]
    RECORDS.share(bout, idea=Idea(action.by, options, choice.cost.ap))
    gives = f", for {options} option{'s' * (options > 1)}" if options else ""
    text = f"{bout[action.by].name} improvises: {roll.total}, {NAMES[result]}{gives}."
    RECORDS.say(bout, "improvises", action.by, text, roll=roll.told(), cost=str(choice.cost))


def _open_hexes(state: State, me: Fighter) -> list[Hex]:
    """Nearest first, and those that someone stands on last."""
    if not (state.floor and (here := me.at)):
        return []
    marked = {detail.at for detail in RECORDS.shared(state).details} | state.floor.walls
    taken = floor.bodies(state) | floor.props(state)
    hexes = (hex for hex in product(range(state.floor.width), range(state.floor.height)) if hex not in marked)
    return sorted(hexes, key=lambda hex: (hex in taken, distance(hex, here)))


def _offer_detail(state: State, me: Fighter, action: Action) -> Choice:
    choice = _option(state, action, "State a detail", "Say what is there, and it is.")
    choice.asks, choice.marks_a_hex = "What is there?", True
    choice.hexes = {hex: (hex,) for hex in _open_hexes(state, me)}
    full = len(RECORDS.shared(state).details) >= MOST_DETAILS
    return choice.unless(f"a scene holds {MOST_DETAILS} details" if full else None)


def _state_detail(bout: Bout, action: Action, choice: Choice) -> None:
    detail = Detail(action.text.strip() or UNSAID, next(iter(choice.way), None))
    RECORDS.share(bout, details=(*RECORDS.shared(bout.state).details, detail))
    RECORDS.say(bout, "detail", action.by, f"{bout[action.by].name} has noticed something: “{detail.text}”.")
    _take_option(bout)


def _details(state: State, me: Fighter) -> Iterator[str]:
    """The numbers of the scene's details, from 1."""
    return (str(number) for number, _ in enumerate(RECORDS.shared(state).details, 1))


def _chosen(state: State, action: Action) -> Detail:
    return RECORDS.shared(state).details[int(action.use or "") - 1]


def _offer_reach(state: State, me: Fighter, action: Action) -> Choice:
    choice = _option(state, action, f"Reach “{_chosen(state, action).text}”", "However far it is.")
    return choice.unless(floor.why_cannot_move(state, me))


def _reach(bout: Bout, action: Action, choice: Choice) -> None:
    state, me, detail = bout.state, bout[action.by], _chosen(bout.state, action)
    if state.floor and detail.at:
        bout.set(me.key, at=floor.nearest_free(state, detail.at, me.key) or me.at)
    RECORDS.say(bout, "reaches", me.key, f"{me.name} reaches “{detail.text}”.")
    _take_option(bout)


def _may_regain(state: State, me: Fighter) -> tuple[None, ...]:
    return (None,) if _idea(state).ap else ()


def _offer_regain(state: State, me: Fighter, action: Action) -> Choice:
    return _option(state, action, f"Take back {_idea(state).ap} AP", "It took no time at all.")


def _regain(bout: Bout, action: Action, choice: Choice) -> None:
    me, ap = bout[action.by], _idea(bout.state).ap
    bout.set(me.key, ap=me.ap + ap)
    RECORDS.say(bout, "regains", me.key, f"{me.name} loses no time, and has the {ap} AP back.")
    RECORDS.share(bout, idea=replace(_idea(bout.state), ap=0))
    _take_option(bout)


def _offer_done(state: State, me: Fighter, action: Action) -> Choice:
    return Choice(action, "No more options", "turn", minor=True)


def _done(bout: Bout, action: Action, choice: Choice) -> None:
    RECORDS.share(bout, idea=None)
    RECORDS.say(bout, "done", action.by, f"{bout[action.by].name} leaves it at that.")


IMPROVISE = Verb(_offer, _improvise, _may_improvise)
ANSWERS = {
    OPTION: {
        "detail": Verb(_offer_detail, _state_detail),
        "reach": Verb(_offer_reach, _reach, _details),
        "regain": Verb(_offer_regain, _regain, _may_regain),
        "pass": Verb(_offer_done, _done),
    }
}
