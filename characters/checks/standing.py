"""The state of a check: who may still roll or dig deep, and whose roll it waits for."""

from collections.abc import Iterable

from django.db.models import Prefetch

from campaigns.models import Campaign, Member
from characters.models import Check, CheckQuerySet, Fighter, LedgerEntry, Roll
from characters.rules import checks

Kind = Check.Kind
MOST_ROLLS = 50


def with_rolls(found: CheckQuerySet) -> CheckQuerySet:
    return found.prefetch_related(
        Prefetch("rolls", Roll.objects.select_related("fighter")),
        Prefetch("rolls__digs", LedgerEntry.objects.select_related("reversal")),
        Prefetch("called", Fighter.objects.defer("stored_build", "stored_rebuild")),
    )


def for_the_log(found: CheckQuerySet) -> CheckQuerySet:
    """As `with_rolls`, with only the columns that a card shows. `log.cards` gives the rolls their fighters."""
    return found.prefetch_related(
        "rolls",
        Prefetch("rolls__digs", LedgerEntry.objects.select_related("reversal").only("destiny", "reversal__id")),
        Prefetch("called", Fighter.objects.only("name")),
    )


class CheckStanding:
    def __init__(self, check: Check, campaign: Campaign) -> None:
        self.check, self.campaign = check, campaign
        self.rolls = list(check.rolls.all())
        self.called = list(check.called.all())
        for fighter in filter(None, (roll.fighter for roll in self.rolls)):
            fighter.campaign = campaign

    @property
    def is_current(self) -> bool:
        """A long job may run over several sessions. Any other check ends with its own."""
        check = self.check
        return not check.closed and (check.kind == Kind.EXTENDED or check.session >= self.campaign.next_session)

    @property
    def progress(self) -> checks.Outcome:
        outcomes = (checks.against(roll.total, self.check.target or 0) for roll in self.rolls)
        return checks.extended(outcomes, self.check.goal or 0)

    @property
    def takes_rolls(self) -> bool:
        if not self.is_current or len(self.rolls) >= (2 if self.check.kind == Kind.OPPOSED else MOST_ROLLS):
            return False
        return self.check.kind != Kind.EXTENDED or not self.progress.success

    @property
    def awaited(self) -> list[Fighter]:
        return [fighter for fighter in self.called if not self._has_rolled(fighter)] if self.takes_rolls else []

    def attribute_for(self, member: Member) -> str:
        """Where the form starts: on the attribute called for or, in a shared task, the one that it began with."""
        if self.check.attribute or self.check.kind not in (Kind.COOPERATIVE, Kind.EXTENDED):
            return self.check.attribute
        known = (roll for roll in self.rolls if roll.fighter and (member.is_gm or not roll.fighter.is_npc))
        return next((checks.attribute_in(roll.working, self.campaign.rulebook) for roll in known), "")

    def _has_rolled(self, fighter: Fighter) -> bool:
        return any(roll.fighter_id == fighter.pk for roll in self.rolls)

    def why_not_roll(self, member: Member, fighter: Fighter | None) -> str | None:
        """`fighter` is None for someone whom the GM has made up on the spot."""
        if not self.takes_rolls:
            return "That check is over."
        if fighter and self.check.kind != Kind.EXTENDED and self._has_rolled(fighter):
            return f"{fighter} has already rolled."
        if self.check.kind in (Kind.TARGET, Kind.OPPOSED) and not member.is_gm and fighter not in self.called:
            return f"{fighter} is not part of that check."
        return None

    def able_to_roll(self, member: Member, fighters: Iterable[Fighter]) -> list[Fighter]:
        return [fighter for fighter in fighters if not self.why_not_roll(member, fighter)]

    def why_not_dig(self, roll: Roll) -> str | None:
        if roll.fighter is None or self.campaign.options.pure_combat:
            return "There is no Destiny to dig with."
        if self.check.secret and not roll.fighter.is_npc:
            return "Digging deep would show on the player's ledger. Reveal the check first."
        if not self.is_current or (self.check.kind == Kind.EXTENDED and roll != self.rolls[-1]):
            return "It is too late to dig deep on that roll."
        return None

    def dig_room(self, roll: Roll) -> int:
        return checks.dig_room(roll.bare, roll.dug, roll.dig_bonus, self.campaign.rulebook)


def open_calls(campaign: Campaign) -> list[tuple[Check, Fighter]]:
    """This session's open checks, with each fighter whose roll they wait for."""
    asked = campaign.checks.filter(secret=False, closed=False, called__isnull=False, session=campaign.next_session)
    return [
        (check, fighter) for check in with_rolls(asked.distinct()) for fighter in CheckStanding(check, campaign).awaited
    ]
