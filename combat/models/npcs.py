"""The GM's simplified NPCs and squads. A major NPC is a `Fighter`."""

import uuid
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Picture
from characters.figures import Look
from characters.models import Hook
from characters.rules.build import NAME_LENGTH
from characters.rules.looks import usual_look, with_parts
from combat import engine
from thrash_site.accounts.names import ALPHABETICAL

MOST_NPCS = 100  # the set-up page posts three fields for each


class RosterNpc(models.Model):
    """Only the GM sees it. Each fight takes copies when it begins, so this row never loses Health."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="npcs")
    name = models.CharField(max_length=NAME_LENGTH, db_collation=ALPHABETICAL)  # the stored one, copied for lists
    stored = models.JSONField()  # thrash-npc/1
    notes = models.TextField(blank=True)
    color = models.CharField(max_length=16, blank=True)
    accent = models.CharField(max_length=16, blank=True)
    stored_look = models.JSONField(default=dict)  # the parts that were chosen
    revision = models.PositiveIntegerField(default=1)  # a form names the one that it was opened on
    hooks = models.ManyToManyField(Hook, related_name="roster_npcs", blank=True)
    created = models.DateTimeField(default=timezone.now)
    picture = models.ForeignKey(Picture, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        ordering = ["name", "created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("combat:npc", args=[self.campaign_id, self.pk])

    @cached_property
    def npc(self) -> engine.Npc:
        return engine.Npc.model_validate(self.stored)

    @property
    def look(self) -> Look:
        return with_parts(usual_look(self.name, self.color, self.accent), self.stored_look)

    def set_npc(self, npc: engine.Npc) -> None:
        self.npc, self.name, self.stored = npc, npc.name, npc.model_dump(mode="json")
