"""The one way to write to a fight: lock, apply, append, pay, notify."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.errors import Refused
from characters.models import Fighter, LedgerEntry
from characters.services import ledger
from characters.services.locks import lock_fighters, lock_lightly
from combat import engine, results, titles
from combat.models import Encounter, Seat, Step
from combat.models.encounter import fights_topic
from combat.services import bot_clock, bracket_results
from thrash_site import live
from thrash_site.accounts.models import User
from thrash_site.compiled import compiled

from . import carry_over
from .plugins import encounter_plugins
from .revealing import reveal_what_was_shown


@contextmanager
def reraising_refusals() -> Iterator[None]:
    """The engine's no, as the kind that views know how to show."""
    try:
        yield
    except engine.Refused as refusal:
        raise Refused(str(refusal)) from refusal


def lock_encounter(encounter: Encounter) -> Encounter:
    rows = Encounter.with_practice.select_for_update(no_key=True).defer("stored_setup")
    if locked := rows.filter(pk=encounter.pk).first():
        return locked
    raise Refused("That fight has been discarded.")


@compiled
def _seats(fight_id: Any) -> QuerySet[Seat]:
    return Seat.objects.filter(encounter=fight_id)


class LockedFight:
    """An encounter and its stored fighters, held until the caller's transaction ends."""

    def __init__(self, encounter: Encounter, *, by: User | None, locked: bool = False) -> None:
        """`locked` is for a tap, whose view has just read the encounter under its lock, and its campaign."""
        self.encounter, self.by = encounter if locked else lock_encounter(encounter), by
        self.seats = _seats(encounter.pk)
        self.fighters: dict[str, Fighter] = {}
        ids = [seat.fighter_id for seat in self.seats if seat.fighter_id]
        rows = lock_lightly(ids, encounter.campaign) if locked else lock_fighters(ids)
        for seat in self.seats:
            seat.encounter = self.encounter
            if seat.fighter_id:
                seat.fighter = self.fighters[seat.key] = rows[seat.fighter_id]

    @cached_property
    def state(self) -> engine.State:
        if self.encounter.is_prepared:
            raise Refused("That fight has not begun.")
        return self.encounter.state

    def has_counted(self, key: UUID | None) -> bool:
        return key is not None and Step.objects.filter(key=key).exists()

    def destiny(self) -> dict[str, int]:
        held = ledger.balances(fighter.pk for fighter in self.fighters.values())
        return {key: held[fighter.pk].destiny for key, fighter in self.fighters.items()}

    def apply(
        self, action: engine.AnyAction, *, key: UUID | None = None, destiny: Mapping[str, int] | None = None
    ) -> Step:
        """`destiny` is for a caller who has just read it."""
        known, destiny = self.state.fighters, self.destiny() if destiny is None else destiny
        changed = {who: held for who, held in destiny.items() if who in known and known[who].destiny != held}
        with reraising_refusals():
            state, events = engine.apply(engine.with_destiny(self.state, changed), action)
        entries = [self._pay(spent) for spent in engine.destiny_spent(events) if spent.fighter in self.fighters]
        step = self.append(state, events, key=key, action=action, balances=changed)
        if entries:
            step.ledger_entries.add(*entries)
        return step

    def _pay(self, spent: engine.Spending) -> LedgerEntry:
        fighter = self.fighters[spent.fighter]
        reason = f"{spent.reason} ({self.encounter})"
        source = LedgerEntry.Source.FIGHT
        return ledger.record(fighter=fighter, source=source, reason=reason, by=self.by, destiny=-spent.amount)

    def append(
        self,
        state: engine.State,
        events: Sequence[engine.Event] = (),
        *,
        key: UUID | None = None,
        action: engine.AnyAction | None = None,
        balances: Mapping[str, int] | None = None,
        undoes: Step | None = None,
        plays: Mapping[str, object] | None = None,
    ) -> Step:
        """Log a step, and make its state the fight's."""
        encounter = self.encounter
        step = Step.objects.create(
            encounter=encounter,
            number=encounter.version + 1,
            key=key or uuid4(),
            follows=encounter.head,
            undoes=undoes,
            stored_action=engine.action_to_json(action) if action else plays,
            balances=balances or {},
            stored_events=[engine.event_to_json(event) for event in events],
            stored_state=engine.state_to_json(state),
            by=self.by,
        )
        if encounter.is_prepared or state.setup is not self.state.setup:
            encounter.stored_setup, encounter.setup_stamp = engine.setup_to_json(state.setup), uuid4()
        encounter.stored_state, encounter.version = step.stored_state, step.number
        encounter.head = undoes.follows if undoes else step.number
        was_over = encounter.is_over
        self._reseat(state, undoing=undoes is not None)
        self._follow(state)
        encounter.bot_streak = 0 if self.by else encounter.bot_streak
        bot_clock.after_step(
            encounter, self.seats, state, undo=undoes is not None, played=isinstance(action, engine.Action)
        )
        self.state = state
        encounter.save()  # the set-up is deferred, so it is written only if it was set above
        encounter.__dict__.pop("stored_setup", None)
        if was_over or state.over:
            bracket_results.follow(encounter, self.seats, state, by=self.by)
            results.store(encounter)
        reveal_what_was_shown(encounter, state, events)
        live.publish(encounter.topic, *(() if encounter.is_practice else [fights_topic(encounter.campaign_id)]))
        return step

    def _reseat(self, state: engine.State, *, undoing: bool) -> None:
        """A seat is live from when its fighter comes in until they leave or the fight ends."""
        seated = [(seat.is_live, seat.carry) for seat in self.seats]
        for seat in [seat for seat in self.seats if seat.key not in state.fighters]:  # their joining is undone
            self.seats.remove(seat)
            self.fighters.pop(seat.key, None)
            seat.delete()
        before = None if self.encounter.is_prepared else self.state
        carry_over.follow(self.seats, self.fighters, before, state, undoing=undoing)
        if seated != [(seat.is_live, seat.carry) for seat in self.seats]:
            live.publish(self.encounter.campaign.topic)
        for plugin in () if self.encounter.is_practice else encounter_plugins(state.rules.modules):
            plugin.stepped(self, before, state)

    def _follow(self, state: engine.State) -> None:
        """Keep the status, and what lists show, in step with the state."""
        encounter, public = self.encounter, engine.view(state, engine.SPECTATOR)
        before = (encounter.status, encounter.billing)
        if state.over and not encounter.is_over:
            encounter.status, encounter.ended = Encounter.Status.OVER, timezone.now()
        elif not state.over and not encounter.is_live:
            encounter.status, encounter.ended = Encounter.Status.LIVE, None
        encounter.billing = titles.line_up((fighter.side, fighter.name) for fighter in public.fighters)
        if (encounter.status, encounter.billing) != before:
            live.publish(encounter.campaign.topic)
