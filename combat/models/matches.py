"""What players send in about a tournament's match: their team's order, and reports."""

from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from combat.tournaments.rules.reports import Report

from .tournament import Tournament

RECAP_LENGTH = 1000


class TeamOrder(models.Model):
    """The order in which a team fights one match. Only its own players and the GM may read it."""

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="orders", db_index=False)
    match = models.CharField(max_length=8)
    seed = models.PositiveSmallIntegerField()  # the team's
    members = models.JSONField()  # their numbers, from first to last

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "match", "seed"], name="one_order_per_team")]

    def __str__(self) -> str:
        return f"An order in {self.tournament}"


class MatchReport(models.Model):
    """A player's result or recap of a match. Until it is accepted, only they and the GM see it."""

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="reports")
    match = models.CharField(max_length=8)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    stored = models.JSONField()  # thrash-match-report/1
    recap = models.TextField(blank=True)
    sent = models.DateTimeField(default=timezone.now)
    session = models.PositiveIntegerField(null=True)  # the one in which the GM accepted it

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "match", "by"], condition=Q(session=None), name="one_waiting_report_each"
            )
        ]

    def __str__(self) -> str:
        return f"A report from {self.tournament}"

    @cached_property
    def report(self) -> Report:
        return Report.model_validate(self.stored)
