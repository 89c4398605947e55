"""What the engine takes for granted of a set-up, a state and an event, since it made them. An import cannot."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter

from campaigns.rulebook import core_rulebook
from combat import engine
from combat.engine.setup import MOST_FIGHTERS, MOST_OBJECTS
from combat.engine.state import Attack

from .invalid_rows import require


class _Strict(BaseModel, strict=True):
    pass


class _Roll(_Strict):
    dice: list[int]
    total: int


class _Data(_Strict):
    """What pages add up, compare or look things up by. They only print the rest."""

    who: str = ""
    on: str = ""
    name: str = ""
    on_name: str = ""
    move: str = ""
    hit: str = ""
    text: str = ""
    tone: str = ""
    shout: str = ""
    cue: str = ""
    number: int = 0
    damage: int = 0
    total: int = 0
    roll: _Roll | None = None
    start: Annotated[list[int], Field(max_length=2)] | None = None
    path: list[Annotated[list[int], Field(min_length=2, max_length=2)]] | None = None


class _Event(_Strict):
    kind: str
    data: _Data
    secret: _Data | None = None
    audience: list[str] | None = None
    insiders: list[str] | None = None


_EVENTS = TypeAdapter(list[_Event])


def check_events(stored: Any) -> None:
    _EVENTS.validate_python(stored)


def check_setup(setup: engine.Setup) -> None:
    rules = setup.rules
    for id in core_rulebook().with_modules(rules.modules).numbers:
        require(id in rules.numbers, "its rules lack the number {}", id)
    require(rules.settings.keys() == set(rules.modules), "its modules' settings cannot be read")
    for entrant in setup.cast.values():
        require(entrant.key and "/" not in entrant.key, "a fighter's key is malformed")
        require(entrant.kit.moves, "{} has no moves", entrant.key)


def check_state(state: engine.State) -> None:
    fighters = state.fighters
    require(fighters and fighters.keys() <= state.setup.cast.keys(), "its fighters are not those of its set-up")
    require(len(fighters) <= MOST_FIGHTERS and len(state.objects) <= MOST_OBJECTS, "it is too crowded")
    for name, each in fighters.items():
        sheet = state.sheet(name)
        in_range = 0 <= each.health <= sheet.health.total and 0 <= each.ki <= sheet.ki.total and each.super >= 0
        require(in_range, "the Health, Ki or Super of {} is out of range", name)
    for key in _fighters_named(state):
        require(key is None or key in fighters, "it names {}, who is not in the fight", key)
    for key, use in _moves_named(state):
        require(use is None or use in state.kit(key).moves, "{} has no move {}", key, use)
    for attack in _attacks(state):
        require(0 <= attack.hit < len(state.hits_of(attack)), "{} has no such hit", attack.use)
    places = [each.at for things in (fighters.values(), state.objects, state.dropped) for each in things]
    require(not state.floor or all(state.floor.has(at) for at in places if at), "something is off the map")
    in_view = (each.at for each in state.standing() if not each.hidden)
    require(not state.floor or all(in_view), "a fighter has no place on the map")
    require(state.over or engine.prompts(state), "it waits for nobody")


def _attacks(state: engine.State) -> Iterator[Attack]:
    if exchange := state.exchange:
        yield from filter(None, (exchange.attack, exchange.answer and exchange.answer.attack, *exchange.waiting))


def _fighters_named(state: engine.State) -> Iterator[str | None]:
    yield from (*state.due, *state.order, *state.to_act, state.turn)
    for each in state.fighters.values():
        yield from (each.duel, each.hold.on if each.hold else None)
    for attack in _attacks(state):
        yield from (attack.by, attack.owner)
    if exchange := state.exchange:
        yield from (exchange.asking, *(fall.who for fall in exchange.falls))
        yield exchange.before.key if exchange.before else None
    if contest := state.contest:
        yield from (check.by for check in (contest.check, contest.rival) if check)


def _moves_named(state: engine.State) -> Iterator[tuple[str, str | None]]:
    for key, each in state.fighters.items():
        yield key, each.jump
        yield from ((key, held.use) for held in (each.hold, each.guard) if held)
    yield from ((attack.owner, attack.use) for attack in _attacks(state))
