"""The table's log outside fights: checks, the rolls in them, and rests."""

import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Member
from characters.rules.build import NAME_LENGTH

from .fighter import Fighter
from .ledger import LedgerEntry

PURPOSE_LENGTH = 200


class CheckQuerySet(models.QuerySet["Check"]):
    def seen_by(self, member: Member) -> "CheckQuerySet":
        checks = self.filter(campaign_id=member.campaign_id)
        return checks if member.is_gm else checks.filter(secret=False)


class Check(models.Model):
    """One thing tried. Its result is worked out from its rolls, with the numbers that it copied when it began."""

    class Kind(models.TextChoices):
        TARGET = "target", "Check"
        OPPOSED = "opposed", "Opposed check"
        COOPERATIVE = "cooperative", "Cooperative check"
        EXTENDED = "extended", "Extended check"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="checks")
    kind = models.CharField(max_length=16, choices=Kind)
    purpose = models.CharField(max_length=PURPOSE_LENGTH, blank=True)
    target = models.PositiveSmallIntegerField(null=True)  # none when opposed, or when the GM judges the total
    goal = models.PositiveSmallIntegerField(null=True)  # the Success Points that finish an extended check
    helper_share = models.PositiveSmallIntegerField()
    attribute = models.CharField(max_length=16, blank=True)  # the one that the GM calls for
    called = models.ManyToManyField(Fighter, related_name="+", blank=True)  # who is asked to roll
    secret = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    session = models.PositiveIntegerField()
    by = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    objects = CheckQuerySet.as_manager()

    class Meta:
        ordering = ["-created"]
        indexes = [models.Index(fields=["campaign", "-created"], name="latest_checks")]

    def __str__(self) -> str:
        return self.purpose or self.get_kind_display()


class Roll(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    part_of = models.ForeignKey(Check, on_delete=models.CASCADE, related_name="rolls")
    fighter = models.ForeignKey(Fighter, null=True, on_delete=models.CASCADE, related_name="rolls")
    name = models.CharField(max_length=NAME_LENGTH)  # as the players know the roller, so never an NPC's own
    av = models.SmallIntegerField()
    working = models.TextField()
    die = models.PositiveSmallIntegerField()
    typed = models.BooleanField(default=False)
    dig_bonus = models.PositiveSmallIntegerField()  # for each point of Destiny
    digs = models.ManyToManyField(LedgerEntry, related_name="+", blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return f"{self.name}: {self.total}"

    @property
    def bare(self) -> int:
        return self.av + self.die

    @property
    def dug(self) -> int:
        """What digging deep adds. A row that the GM has reversed no longer counts."""
        return self.dig_bonus * sum(-entry.destiny for entry in self.digs.all() if not hasattr(entry, "reversal"))

    @property
    def total(self) -> int:
        return self.bare + self.dug


class Rest(models.Model):
    """Time that passed in the story."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="rests")
    minutes = models.PositiveIntegerField()
    healing = models.TextField(blank=True)  # what it did for the players' fighters, a line for each
    session = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return f"A rest in session {self.session}"
