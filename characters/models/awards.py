"""What the GM awarded each fighter for a session."""

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import GameSession
from characters.rules.awards import Terms

from .ledger import LedgerEntry


class SessionAward(models.Model):
    """One for each fighter who played. It outlasts a reopening. Only `services.awards` writes it."""

    session = models.ForeignKey(GameSession, on_delete=models.CASCADE, related_name="awards")
    fighter = models.ForeignKey("characters.Fighter", on_delete=models.CASCADE, related_name="awards")
    destiny = models.PositiveIntegerField(default=0)  # as the GM typed it, before any module or cap
    reason = models.CharField(max_length=400, blank=True)
    usual = models.PositiveIntegerField(null=True)  # the number for everyone, on the form that ended the session
    # The row that paid it, which is reversed only while the session is reopened. An award of 0 has none.
    entry = models.OneToOneField(LedgerEntry, null=True, on_delete=models.CASCADE, related_name="award")
    first_awarded = models.PositiveIntegerField()
    first_due = models.PositiveIntegerField()
    first_held = models.PositiveIntegerField()
    first_cap = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "fighter"], name="one_award_per_session")]

    def __str__(self) -> str:
        return self.reason

    def clean(self) -> None:
        if self.entry and (self.entry.fighter_id, self.entry.source) != (self.fighter_id, LedgerEntry.Source.AWARD):
            raise ValidationError("its ledger row is not an award of that fighter's")

    @property
    def terms(self) -> Terms:
        return Terms(self.first_awarded, self.first_due, self.first_held, self.first_cap)

    @terms.setter
    def terms(self, terms: Terms) -> None:
        self.first_awarded, self.first_due = terms.awarded, terms.due
        self.first_held, self.first_cap = terms.held, terms.cap

    @property
    def paid(self) -> int:
        return self.entry.destiny if self.entry else 0
