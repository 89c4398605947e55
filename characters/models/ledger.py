"""The ledger, which owns each fighter's Destiny and Advances."""

from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone


def unreversed(path: str = "") -> models.Q:
    """Filter for rows, at `path`, that have not been reversed. With `reversal=None` PostgreSQL picks a bad plan."""
    return models.Q((f"{path}reversal__reverses", None))


def counted_in() -> Coalesce:
    """The session that a row counts in. Release 0.1.0 gave a reversal the session in which it was entered."""
    return Coalesce("reverses__session", "session")


class LedgerEntry(models.Model):
    """One change to a fighter's Destiny or Advances. A mistake is undone by a reversing row.

    Triggers in the migration hold the rest: each row continues the one before, and none is altered or taken out.
    """

    class Source(models.TextChoices):
        START = "start", "Start"
        AWARD = "award", "Session award"
        CATCH_UP = "catch-up", "Catch-up award"
        COMPEL = "compel", "Motivation"
        COMPLICATION = "complication", "Complication"
        MATCH = "match", "Tournament match"
        GM = "gm", "From the GM"
        FIGHT = "fight", "In a fight"
        CHECK = "check", "On a check"
        AID = "aid", "Aid from a hook"
        PAPER = "paper", "Played on paper"
        ADVANCE = "advance", "Advance bought"
        PURCHASE = "purchase", "Purchase"
        CAP = "cap", "Lost to the cap"
        REVERSAL = "reversal", "Reversal"

    fighter = models.ForeignKey("characters.Fighter", on_delete=models.CASCADE, related_name="ledger")
    number = models.PositiveIntegerField()
    source = models.CharField(max_length=16, choices=Source)
    reason = models.CharField(max_length=400)
    destiny = models.IntegerField(default=0)
    advances = models.IntegerField(default=0)
    destiny_after = models.PositiveIntegerField()
    advances_after = models.PositiveIntegerField()
    purchase = models.JSONField(null=True)  # as in the "advances" of a thrash-fighter/1 file
    reverses = models.OneToOneField("self", null=True, on_delete=models.CASCADE, related_name="reversal")
    session = models.PositiveIntegerField()  # the one that was under way or coming up; for a reversal, its row's
    by = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "ledger entries"
        indexes = [models.Index(fields=["source", "session"], name="ledger_by_source")]
        constraints = [models.UniqueConstraint(fields=["fighter", "number"], name="one_ledger_row_per_number")]

    def __str__(self) -> str:
        return self.reason
