"""A check as one viewer may see it. To a player, an NPC is a name of the GM's choosing and an Action Value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from campaigns.models import Member
from characters.models import Check, Fighter, Roll
from characters.rules import checks

from .standing import CheckStanding, Kind


@dataclass(frozen=True, slots=True)
class Verdict:
    word: str = ""
    detail: str = ""
    tone: str = ""
    short_by: int = 0  # what more on the roll would turn it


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


def _against(total: int, target: int | None) -> Verdict:
    if target is None:
        return Verdict()
    outcome = checks.against(total, target)
    if outcome.success:
        return Verdict("Success", f"{outcome.points} SP", "good")
    return Verdict("Failure", f"short by {target - total}", "bad", target - total)


def _opposed(total: int, rival: int) -> Verdict:
    if (outcome := checks.opposed(total, rival)).success:
        return Verdict("Wins", f"{outcome.points} SP", "good")
    return Verdict("Tie", "", "warn", 1) if total == rival else Verdict("Loses", "", "bad", rival - total + 1)


def _cooperative(standing: CheckStanding) -> tuple[list[Verdict], Verdict]:
    check, rolls = standing.check, standing.rolls
    avs, totals = [roll.av for roll in rolls], [roll.total for roll in rolls]
    team = checks.teamwork(avs, totals, check.target or 0, check.helper_share)
    whole = _against(team.total, check.target)
    each = [Verdict("Helps", f"+{share}", "good" if share else "") for share in team.shares]
    each[team.leader] = Verdict("Leads", short_by=whole.short_by)
    return each, Verdict(whole.word, f"{team.total} together, {whole.detail}", whole.tone)


def _extended(standing: CheckStanding) -> Verdict:
    detail = f"{standing.progress.points} of {standing.check.goal} SP"
    if standing.progress.success:
        return Verdict("Done", detail, "good")
    return Verdict("Under way", detail) if standing.takes_rolls else Verdict("Unfinished", detail, "bad")


def verdicts(standing: CheckStanding) -> tuple[list[Verdict], Verdict]:
    """One for each roll, and one for the whole."""
    check, totals = standing.check, [roll.total for roll in standing.rolls]
    if check.kind == Kind.OPPOSED and len(totals) == 2:
        return [_opposed(*totals), _opposed(*reversed(totals))], Verdict()
    if check.kind == Kind.COOPERATIVE and totals:
        return _cooperative(standing)
    each = [_against(total, check.target) for total in totals]
    return each, _extended(standing) if check.kind == Kind.EXTENDED else Verdict()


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
