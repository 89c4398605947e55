"""Correcting a mistyped die, by playing the last exchange again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from uuid import UUID

from django.db import transaction

from campaigns.errors import Refused
from characters.models import LedgerEntry
from characters.services import ledger
from combat import engine
from combat.engine import kinds
from combat.engine.prompts import asked
from combat.models import Encounter
from combat.services import LockedFight
from combat.services.history import PlayedAction, backwards, plays_to_json, state_after
from thrash_site.accounts.models import User

FURTHEST_BACK = 100  # steps
FURTHEST_IN_OWN_FLOW = 4  # where no attack marks the start of an exchange
_OPENERS = ("attack", "use", "escape")
_REACTIONS = ("pass", "dig", "abort", "abort-to-guard", "recover", "breakfall", "roll")  # asked for by how a roll went


@dataclass(frozen=True)
class ReplayedAction:
    """An action that has been played again, and what came of it."""

    play: PlayedAction
    before: engine.State  # without the play's balances
    after: engine.State
    events: list[engine.Event]

    @property
    def gist(self) -> str:
        lines = (line.text for line in engine.log(self.events, engine.GM) if line.kind != kinds.DESTINY)
        return next(lines, "the last tap")


@dataclass(frozen=True)
class TypedDie:
    id: str  # it stays the same for as long as this die can be corrected
    place: int  # among the plays
    name: str
    face: int
    fighter: str
    what: str
    sides: int


def _take(state: engine.State, play: PlayedAction) -> ReplayedAction:
    paid = engine.with_destiny(state, play.balances)
    action = replace(play.action, prompt=None) if isinstance(play.action, engine.Action) else play.action
    after, events = engine.apply(paid, action) if action else (paid, [])
    return ReplayedAction(play, state, after, events)


def _last_exchange(encounter: Encounter) -> tuple[int, list[ReplayedAction]]:
    """The step that it came after, and everything from there to now."""
    after, plays = encounter.head, list[PlayedAction]()
    furthest = FURTHEST_IN_OWN_FLOW if encounter.setup.rules.own_flow else FURTHEST_BACK
    for after, earlier in islice(backwards(encounter), furthest):
        plays = earlier + plays
        first = earlier[0].action
        if isinstance(first, engine.Action) and first.do in _OPENERS:
            before = state_after(encounter, after)
            rolled = first.do == "attack" or first.dice
            if rolled and not (before.exchange or before.contest or before.fighters[first.by].kept_die):
                break
    state, taken = state_after(encounter, after), list[ReplayedAction]()
    for play in plays:
        try:
            taken.append(_take(state, play))
        except engine.Refused:  # it was played under an earlier release's rules
            return after, []
        state = taken[-1].after
    return after, taken


def _dice(after: int, taken: Sequence[ReplayedAction]) -> Iterator[TypedDie]:
    for place, each in enumerate(taken):
        if isinstance(action := each.play.action, engine.Action):
            choice = engine.preview(engine.with_destiny(each.before, each.play.balances), replace(action, prompt=None))
            for slot in choice.dice:
                if face := action.dice.get(slot.name):
                    what = choice.label if slot.name == "roll" else slot.label
                    id = f"{after}:{place}:{action.by}:{slot.name}:{face}"
                    yield TypedDie(id, place, slot.name, face, each.before.fighters[action.by].name, what, slot.sides)


def typed_dice(encounter: Encounter) -> list[TypedDie]:
    """Those of the last exchange, and any since."""
    return list(_dice(*_last_exchange(encounter)))


@transaction.atomic
def correct_die(*, encounter: Encounter, die: str, face: int, by: User | None, key: UUID | None = None) -> Encounter:
    """`die` is a `TypedDie.id`. Every other die falls as it did, and Destiny that is no longer needed comes back.

    Nobody pays more than they chose: a player whose digging deep is now too little gets it back, and is asked again.
    """
    fight = LockedFight(encounter, by=by)
    if fight.has_counted(key):
        return fight.encounter
    after, old = _last_exchange(fight.encounter)
    wrong = next((each for each in _dice(after, old) if each.id == die), None)
    if wrong is None:
        raise Refused("That die is no longer in the last exchange. Undo back to it, or set the values.", field="die")
    if face == wrong.face:
        raise Refused(f"It shows {face} already.", field="face")
    new = list(_play_again(old[wrong.place :], wrong, face))
    entries = list(_settle_destiny(fight, old[wrong.place :], new))
    plays = plays_to_json([each.play for each in (*old[: wrong.place], *new)], after=after)
    plays["replaces"] = sum(len(each.events) for each in old[wrong.place :])  # the events that a replay leaves out
    state = engine.restore(new[-1].after, fight.state, afresh=True)
    fight.append(state, _told(new, wrong, face), key=key, plays=plays).ledger_entries.add(*entries)
    return fight.encounter


def _play_again(old: Sequence[ReplayedAction], wrong: TypedDie, face: int) -> Iterator[ReplayedAction]:
    first, *rest = old
    assert isinstance(first.play.action, engine.Action)
    righted = replace(first.play.action, dice={**first.play.action.dice, wrong.name: face})
    try:
        last = _take(first.before, replace(first.play, action=righted))
    except engine.Refused as refusal:
        raise Refused(str(refusal), field="face") from refusal
    yield last
    asking_again = False
    for each in rest:
        state, action = last.after, each.play.action
        # An award stays the same award, whatever was or was not spent before it.
        awards = {key: held - each.before.fighters[key].destiny for key, held in each.play.balances.items()}
        balances = {key: max(0, state.fighters[key].destiny + award) for key, award in awards.items()}
        then, now = engine.with_destiny(each.before, each.play.balances), engine.with_destiny(state, balances)
        try:
            if isinstance(action, engine.Action):
                if _uncalled_for(action, then, now):
                    action = None
                elif _is_reaction(action, then) and (asking_again or _takes_more_destiny(action, then, now)):
                    action, asking_again = None, True
                elif _takes_more_destiny(action, then, now):
                    raise engine.Refused(f"It would cost {now.fighters[action.by].name} more Destiny than they chose.")
            last = _take(state, PlayedAction(action, balances))
        except engine.Refused as refusal:
            raise Refused(
                f"With that die, what came later could not have happened (“{each.gist}”). {refusal} "
                "Undo that first, then correct the die.",
                field="face",
            ) from refusal
        yield last


def _is_reaction(action: engine.Action, state: engine.State) -> bool:
    return action.do in _REACTIONS or asked(state).get(action.by) == "react"


def _uncalled_for(action: engine.Action, then: engine.State, now: engine.State) -> bool:
    """Whether it answered something that, with the right die, nobody is asked."""
    if action.do == "end-turn" and (now.round, now.turn) != (then.round, then.turn):
        return True  # the turn has ended by itself
    return now.over or (_is_reaction(action, then) and asked(now).get(action.by) != asked(then).get(action.by))


def _takes_more_destiny(action: engine.Action, then: engine.State, now: engine.State) -> bool:
    """Whether its price has risen. A one-tap action stores no amount, so the old price is worked out again."""
    new = _destiny_needed(action, now)
    return action.do == "dig" if new is None else new > (_destiny_needed(action, then) or 0)


def _destiny_needed(action: engine.Action, state: engine.State) -> int | None:
    """Its cost, or for digging deep what turns the roll if that is more. None if it cannot be done."""
    try:
        choice = engine.preview(state, replace(action, prompt=None))
    except engine.Refused:
        return None
    enough = choice.amount.default if action.do == "dig" and choice.amount else 0
    return max(choice.cost.destiny, enough) if choice.legal else None


def _settle_destiny(
    fight: LockedFight, old: Sequence[ReplayedAction], new: Sequence[ReplayedAction]
) -> Iterator[LedgerEntry]:
    owed: Counter[str] = Counter()
    for sign, taken in ((1, old), (-1, new)):
        for spent in engine.destiny_spent(event for each in taken for event in each.events):
            owed[spent.fighter] += sign * spent.amount
    reason, source = f"A corrected die ({fight.encounter})", LedgerEntry.Source.FIGHT
    for key, amount in owed.items():
        if amount and key in fight.fighters:
            yield ledger.record(fighter=fight.fighters[key], source=source, reason=reason, by=fight.by, destiny=amount)


def _told(new: Sequence[ReplayedAction], wrong: TypedDie, face: int) -> list[engine.Event]:
    """The step's events. Only the roller and the GM see the old and new faces in the note that opens them."""
    assert isinstance(new[0].play.action, engine.Action)
    key = new[0].play.action.by
    faces: kinds.Secret = {"was": wrong.face, "to": face}
    told = kinds.DIE_CORRECTED.of({"who": key, "name": wrong.fighter})
    note = engine.Event(*told, secret=faces, insiders=(key,))
    events = [note, *(event for each in new for event in each.events)]
    return [replace(event, audience=(key,)) for event in events] if new[-1].after.fighters[key].hidden else events
