"""Checks a fight against its log and the ledger. Old steps are read as stored, not replayed by today's rules."""

from collections import Counter
from collections.abc import Iterator, Mapping
from uuid import UUID

from combat import engine
from combat.models import Encounter, Step


def faults_of(encounter: Encounter) -> Iterator[str]:
    try:
        yield from _faults(encounter)
    except (ValueError, KeyError, TypeError) as error:
        yield f"something stored cannot be read ({str(error).splitlines()[0]})"


def _faults(encounter: Encounter) -> Iterator[str]:
    payers = {seat.key: seat.fighter_id for seat in encounter.seats.exclude(fighter=None)}
    follows: dict[int, int] = {}  # by the step's id
    number = head = 0
    step = None
    for number, step in enumerate(encounter.steps.prefetch_related("ledger_entries").iterator(200), 1):
        if step.number != number:
            yield f"step {number} of the log is missing"
            return
        if step.follows != head:
            yield f"step {number} does not follow on from step {head}"
        follows[step.pk] = step.follows
        head = follows[step.undoes_id] if step.undoes_id else number
        engine.state_from_json(step.stored_state, encounter.setup)
        if step.action and not _is_paid_for(step, payers):
            yield f"the Destiny spent in step {number} is not what the ledger has"
    if (encounter.version, encounter.head) != (number, head):
        yield f"it stands at step {encounter.head} of {encounter.version}, but its log at {head} of {number}"
    elif step and step.stored_state != encounter.stored_state:
        yield "its state is not the one after the log's last step"
    elif step and encounter.state.over != encounter.is_over:
        yield f"it is marked {encounter.status}, and its log says otherwise"


def _is_paid_for(step: Step, payers: Mapping[str, UUID | None]) -> bool:
    owed: Counter[UUID | None] = Counter()
    for spent in engine.destiny_spent(step.events):
        owed[payers.get(spent.fighter)] += spent.amount
    for entry in step.ledger_entries.all():
        owed[entry.fighter_id] += entry.destiny
    return not any(owed[payer] for payer in payers.values())
