"""Bringing someone into a fight that has begun. `LockedFight` gives the seat up again if that is undone."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product, repeat
from uuid import UUID

from django.db import transaction

from campaigns.errors import Refused
from combat import engine
from combat.engine import gm_actions as gm
from combat.engine.entering import require_free
from combat.engine.floor import is_free
from combat.engine.hexes import distance
from combat.models import Encounter, Seat, Step
from combat.pace import at_campaign_pace
from combat.services import FighterPick, LockedFight, carry_over
from combat.services.locked import lock_encounter, reraising_refusals
from combat.services.npc_seats import NpcPick, npc_entrant, seats_for
from combat.services.preparing import entrant_for, seat_for
from thrash_site.accounts.models import User

from .ruling import ActionBatch


@transaction.atomic
def bring_in(
    *,
    encounter: Encounter,
    pick: FighterPick | NpcPick,
    by: User | None,
    key: UUID | None = None,
    at: engine.Hex | None = None,
    instead_of: str | None = None,
) -> Encounter:
    """They act from the next initiative roll. A fighter who had left comes back as their sheet has them now.

    On a map, the first of them arrives `at` that hex, and the others round it. The fighter whose key is
    `instead_of` leaves in the same step.
    """
    encounter = lock_encounter(encounter)
    if key is not None and Step.objects.filter(key=key).exists():
        return encounter
    if not encounter.is_live:
        raise Refused("That fight is not under way.")
    # Seats come first, so that the newcomer is locked together with the others, in the usual order.
    if isinstance(pick, NpcPick):
        seats = Seat.objects.bulk_create(seats_for(encounter, pick, beside=list(encounter.seats.all())))
    else:
        seats = [_seat(encounter, pick)]
    fight = LockedFight(encounter, by=by)
    batch, options = ActionBatch(fight), encounter.campaign.options
    by_key = {seat.key: seat for seat in fight.seats}
    hexes = _hexes_from(fight.state, at) if at else repeat(None)
    for seat in (by_key[each.key] for each in seats):
        place = next(hexes, None)
        if isinstance(pick, NpcPick):
            present = [each for each in fight.seats if each.is_live]
            copy = at_campaign_pace(npc_entrant(pick.entry, seat, fight.state.rules, beside=present), options)
            batch.apply(gm.Join(entrant=_unnumbered(replace(copy, at=place), pick, batch.state)), "count")
            continue
        fighter = fight.fighters[seat.key]
        orders = carry_over.last_orders([fighter]).get(fighter.pk)
        entrant = at_campaign_pace(entrant_for(seat, fighter, fight.destiny()[seat.key], orders), options)
        entrant = replace(entrant, at=place)
        for action in _return(fight.state, entrant) if seat.key in fight.state.fighters else [gm.Join(entrant=entrant)]:
            batch.apply(action, "who")
    if instead_of:
        batch.apply(gm.Remove(on=instead_of))
    batch.store(key)
    return fight.encounter


def _hexes_from(state: engine.State, at: engine.Hex) -> Iterator[engine.Hex]:
    """That hex, which must be free, and then the other free ones from the nearest outwards."""
    with reraising_refusals():
        require_free(state, at)
    assert state.floor
    every = product(range(state.floor.width), range(state.floor.height))
    return (hex for hex in sorted(every, key=lambda hex: distance(hex, at)) if is_free(state, hex))


def _unnumbered(copy: engine.Entrant, pick: NpcPick, state: engine.State) -> engine.Entrant:
    """A lone copy who comes in openly has no number, however many are hidden."""
    name = copy.sheet.name
    namesakes = [each for each in state.fighters.values() if state.sheet(each.key).name == name or each.name == name]
    unseen = all(each.hidden and state.entrant(each.key).numbered_on_sight for each in namesakes)
    return replace(copy, name=name) if pick.count == 1 and not pick.hidden and namesakes and unseen else copy


def _seat(encounter: Encounter, pick: FighterPick) -> Seat:
    fighter, seats = pick.fighter, list(encounter.seats.all())
    if fighter.campaign_id != encounter.campaign_id or fighter.approved is None:
        raise Refused(f"{fighter} is not an approved fighter of this campaign.", field="who")
    earlier = next((seat for seat in seats if seat.fighter_id == fighter.pk), None)
    seat = earlier or seat_for(encounter, pick, beside=seats)
    if seat.is_live:
        raise Refused(f"{fighter} is already in this fight.", field="who")
    seat.side, seat.hidden, seat.health_shown = pick.side, pick.hidden, pick.health_shown
    seat.save()
    return seat


def _return(state: engine.State, entrant: engine.Entrant) -> Iterator[engine.GmAction]:
    key, sheet = entrant.key, state.sheet(entrant.key)
    left = state.fighters[key]
    if entrant.hidden and not left.hidden:
        yield gm.Hide(on=key)
    if entrant.health_shown != left.health_shown:
        yield gm.ShowHealth(on=key, shown=entrant.health_shown)
    if entrant.side and entrant.side != left.side:
        yield gm.SetSide(on=key, side=entrant.side)
    if entrant.at:
        yield gm.Place(on=key, at=entrant.at)
    if (ki := min(entrant.ki or 0, sheet.ki.total)) != left.ki:
        yield gm.SetValue(on=key, value="ki", to=ki)
    yield gm.SetValue(on=key, value="health", to=min(entrant.health or 1, sheet.health.total))
    if left.hidden and not entrant.hidden:
        yield gm.Hide(on=key, hidden=False)
