"""A check as one viewer may see it. To a player, an NPC is a name of the GM's choosing and an Action Value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from campaigns.models import Member
from characters.models import Check, Fighter, Roll
from characters.rules import checks

from .standing import CheckStanding, Kind
from .verdicts import Verdict, verdicts

PAGE = 12  # checks on one page of the log


@dataclass(frozen=True, slots=True)
class RollLine:
    id: UUID
    name: str
    fighter: Fighter | None
    working: str
    die: int
    typed: bool
    dug: int
    total: int
    verdict: Verdict
    most_dig: int
    dig_to_turn: int  # 0 if there is no need, or not enough


@dataclass(frozen=True, slots=True)
class CheckCard:
    check: Check
    lines: Sequence[RollLine]
    verdict: Verdict  # of the whole, where that is more than its rolls'
    points: int
    awaited: Sequence[Fighter]
    awaits_gm: bool
    rollers: Sequence[Fighter] = field(default=())
    gm_may_roll: bool = False
    may_close: bool = False


def _line(
    standing: CheckStanding, roll: Roll, verdict: Verdict, member: Member, destiny: Mapping[UUID, int]
) -> RollLine:
    fighter = roll.fighter if roll.fighter and (member.is_gm or not roll.fighter.is_npc) else None
    may_dig = fighter and member.may_act and not standing.why_not_dig(roll)
    most_dig = min(destiny.get(fighter.pk, 0), standing.dig_room(roll)) if fighter and may_dig else 0
    needed = checks.dig_needed(verdict.short_by, roll.dig_bonus)
    return RollLine(
        id=roll.pk,
        name=roll.name,
        fighter=fighter,
        working=roll.working if fighter or member.is_gm else f"AV {roll.av}",
        die=roll.die,
        typed=roll.typed,
        dug=roll.dug,
        total=roll.total,
        verdict=verdict,
        most_dig=most_dig,
        dig_to_turn=needed if needed <= most_dig else 0,
    )


def card(check: Check, member: Member, runs: Sequence[Fighter]) -> CheckCard:
    """`runs` holds the fighters that the member runs, with their balances."""
    standing = CheckStanding(check, member.campaign)
    each, whole = verdicts(standing)
    destiny = {fighter.pk: fighter.destiny for fighter in runs}
    own = [fighter for fighter in runs if fighter.owner_id == member.user_id or fighter in standing.awaited]
    is_unsettled = standing.takes_rolls and (check.kind != Kind.TARGET or bool(standing.awaited))
    return CheckCard(
        check=check,
        lines=[_line(standing, *pair, member, destiny) for pair in zip(standing.rolls, each, strict=True)],
        verdict=whole,
        points=standing.progress.points,
        awaited=standing.awaited,
        awaits_gm=is_unsettled and check.kind == Kind.OPPOSED and len(standing.rolls) + len(standing.awaited) < 2,
        rollers=standing.able_to_roll(member, own) if member.may_act and is_unsettled else (),
        gm_may_roll=member.is_gm and member.may_act and (is_unsettled or (check.secret and standing.takes_rolls)),
        may_close=member.may_act and is_unsettled and (member.is_gm or check.by_id == member.user_id),
    )


def cards(
    shown: Sequence[Check], member: Member, runs: Sequence[Fighter], playing: Sequence[Fighter]
) -> list[CheckCard]:
    """A fighter's rolls share one instance of the fighter: that in `playing`, or else one that is fetched here."""
    rolls = [roll for check in shown for roll in check.rolls.all()]
    fighters = {fighter.pk: fighter for fighter in playing}
    fighters |= Fighter.objects.in_bulk({roll.fighter_id for roll in rolls if roll.fighter_id} - fighters.keys())
    for roll in rolls:
        if roll.fighter_id:
            roll.fighter = fighters.get(roll.fighter_id)
    return [card(check, member, runs) for check in shown]
