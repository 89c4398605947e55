"""From a fighter, or from the GM's own numbers, to a duellist."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, TypeVar

from pydantic import Field, ValidationError

from campaigns.rulebook import Sum
from campaigns.rulebook.schema import Count, Frozen, Id
from combat.engine import Entrant, Refused, Rules, Setup, State

from . import ID
from .records import Duellist
from .weapons import FISTS, Carried, DuelWeapon, on_loan

Shape = TypeVar("Shape", bound=Frozen)
MOST_POOL = 99_999
MOST_RANK = 99


class Values(Frozen):
    """What the GM enters directly. Whatever is left out comes from the sheet."""

    health: Annotated[int, Field(ge=1, le=MOST_POOL)] | None = None  # as it stands in the duel
    ki: Annotated[int, Field(ge=0, le=MOST_POOL)] | None = None
    strength: Count | None = None
    strikes: Annotated[int, Field(ge=1, le=MOST_RANK)] | None = None
    guard: Annotated[int, Field(ge=0, le=MOST_RANK)] | None = None
    weapon: Id | None = None
    points: Count | None = None
    trained: bool = True  # can take a proper grip
    unknown: Annotated[tuple[Id, ...], Field(max_length=50)] = ()  # techniques that they lack


class DuelFacts(Frozen):
    """What a duel reads from a sheet. The last three fields are written as it begins."""

    weapon: Id = FISTS.id
    rack: tuple[Carried, ...] = ()
    times: Count = 0  # what their Health has been multiplied by
    # Where the GM has entered a pool, the sheet's own is set aside with this much wear, and comes back untouched.
    health_lost: int | None = None
    ki_spent: int | None = None


def _read(shape: type[Shape], data: Mapping[str, Any]) -> Shape:
    try:
        return shape.model_validate(data.get(ID, {}))
    except ValidationError as error:
        first = error.errors()[0]
        raise Refused(f"{ID}: {'.'.join(map(str, first['loc']))[:60]}: {first['msg']}.") from None


def facts_of(entrant: Entrant) -> DuelFacts:
    return _read(DuelFacts, entrant.sheet.modules)


def set_up(setup: Setup) -> Setup:
    if len(setup.entrants) != 2 or len({each.side or each.key for each in setup.entrants}) != 2:
        raise Refused("A blade duel is between two, on different sides.")
    if setup.floor or setup.objects or any(each.hidden for each in setup.entrants):
        raise Refused("A blade duel has no map, no objects and nobody hidden.")
    return replace(setup, entrants=tuple(_to_scale(each, setup.rules) for each in setup.entrants))


def _to_scale(entrant: Entrant, rules: Rules) -> Entrant:
    """Gives their sheet the duel's Health and Ki, once."""
    facts, values, sheet = facts_of(entrant), _read(Values, entrant.modules), entrant.sheet
    if facts.times:
        return entrant
    times, full = rules["blade-health-times"], sheet.health.total
    health = full if entrant.health is None else min(full, entrant.health)
    ki = sheet.ki.total if entrant.ki is None else min(sheet.ki.total, entrant.ki)
    notes = {
        "times": times,
        "health_lost": None if values.health is None else full - health,
        "ki_spent": None if values.ki is None else sheet.ki.total - ki,
    }
    sheet = replace(
        sheet,
        health=Sum(values.health or full * times),
        ki=sheet.ki if values.ki is None else Sum(values.ki),
        modules={**sheet.modules, ID: {**sheet.modules.get(ID, {}), **notes}},
    )
    health, ki = values.health or health * times, ki if values.ki is None else values.ki
    return replace(entrant, sheet=sheet, health=health, ki=ki, hands=(), allotment=None, npc=not entrant.is_player)


def carry_over(state: State, key: str, lost: int, spent: int) -> tuple[int, int]:
    """The Health lost and Ki spent that go back onto their sheet. The loss is rounded down."""
    facts = facts_of(state.entrant(key))
    lost = lost // facts.times if facts.health_lost is None else facts.health_lost
    return lost, spent if facts.ki_spent is None else facts.ki_spent


def duellist(entrant: Entrant, rules: Rules) -> Duellist:
    values = _read(Values, entrant.modules)
    return Duellist(
        strength=entrant.rank("strength") if values.strength is None else values.strength,
        full_strikes=values.strikes or max(1, entrant.rank("stamina")),
        full_guard=entrant.rank("block") if values.guard is None else values.guard,
        weapon=_weapon(facts_of(entrant), values, rules),
        trained=values.trained,
        unknown=values.unknown,
    )


def _weapon(facts: DuelFacts, values: Values, rules: Rules) -> DuelWeapon:
    """The weapon that they duel with, or their fists if it is broken."""
    id, to_hand = values.weapon or facts.weapon, on_loan() | {each.id: each for each in facts.rack}
    if id != FISTS.id and id not in to_hand:
        raise Refused(f"There is no duelling weapon “{id}”.")
    weapon = to_hand[id].weapon(rules.__getitem__) if id in to_hand else FISTS
    if weapon.is_broken:
        return FISTS
    return weapon if values.points is None else replace(weapon, points=values.points)
