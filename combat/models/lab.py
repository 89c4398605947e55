"""One question put to the balance lab, and its answer."""

import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Member


class LabRunQuerySet(models.QuerySet["LabRun"]):
    def seen_by(self, member: Member) -> "LabRunQuerySet":
        """Their own. What they ran as a GM may name NPCs, and goes with that role."""
        own = self.filter(campaign_id=member.campaign_id, by_id=member.user_id).defer("stored_plan")
        return own if member.is_gm else own.filter(as_gm=False)

    def unfinished(self) -> "LabRunQuerySet":
        return self.filter(finished=None)


class LabRun(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        CANCELLED = "cancelled"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="lab_runs")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="lab_runs")
    as_gm = models.BooleanField()
    title = models.CharField(max_length=200)
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    problem = models.CharField(max_length=200, blank=True)

    digest = models.CharField(max_length=64)  # of the plan, so that a double tap is one run
    stored_plan = models.JSONField(null=True)  # with every sheet, so it is dropped once the run is over
    stored_findings = models.JSONField(null=True)
    fights = models.PositiveIntegerField()
    fought = models.PositiveIntegerField(default=0)

    attempts = models.PositiveSmallIntegerField(default=0)
    lease = models.UUIDField(null=True)  # new with each attempt, so that an earlier one can no longer write
    lease_ends = models.DateTimeField(null=True)  # written only by release 0.1.0

    created = models.DateTimeField(default=timezone.now)
    finished = models.DateTimeField(null=True)

    objects = LabRunQuerySet.as_manager()

    class Meta:
        ordering = ["-created"]
        indexes = [models.Index(fields=["created"], condition=Q(finished=None), name="lab_queue")]
        constraints = [
            models.CheckConstraint(
                condition=Q(status__in=["queued", "running"], finished=None, stored_plan__isnull=False)
                | Q(status__in=["done", "cancelled", "failed"], finished__isnull=False),
                name="an_unfinished_run_has_a_plan",
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("combat:lab_run", args=[self.campaign_id, self.pk])

    @property
    def topic(self) -> str:
        return f"lab:{self.pk}"

    @property
    def percent(self) -> int:
        return 100 * self.fought // self.fights
