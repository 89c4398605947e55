"""What has been shown, and to whom."""

import uuid
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Member, Picture
from characters.art import figure_url
from characters.figures import Look

TITLE_LENGTH = 120
LASTS = timedelta(hours=12)  # on screens, if nobody clears it or ends the session


class Kind(models.TextChoices):
    SCENE = "scene", "Scene"
    PICTURE = "picture", "Picture"
    HANDOUT = "handout", "Handout"
    NPC = "npc", "Person"
    TITLE = "title", "Title card"
    PREVIOUSLY = "previously", "The story so far"


class ShowingQuerySet(models.QuerySet["Showing"]):
    def seen_by(self, member: Member) -> "ShowingQuerySet":
        shown = self.filter(campaign_id=member.campaign_id)
        return shown if member.is_gm else shown.filter(Q(to=None) | Q(to=member.user_id))

    def on_screen(self) -> "ShowingQuerySet":
        return self.filter(cleared=False, session=F("campaign__sessions_played") + 1, shown__gt=timezone.now() - LASTS)


class Showing(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="showings")
    to = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, related_name="+")  # or to all
    source = models.UUIDField(null=True)  # the id of what was shown, which may be gone

    kind = models.CharField(max_length=16, choices=Kind)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    text = models.TextField(blank=True)  # Markdown
    picture = models.ForeignKey(Picture, null=True, on_delete=models.SET_NULL, related_name="+")
    embedded = models.ManyToManyField(Picture, related_name="+")  # in the text
    stored_look = models.JSONField(null=True)  # of an NPC who has no picture

    session = models.PositiveIntegerField()
    shown = models.DateTimeField(default=timezone.now)
    cleared = models.BooleanField(default=False)

    objects = ShowingQuerySet.as_manager()

    class Meta:
        ordering = ["-shown"]
        indexes = [models.Index(fields=["campaign", "-shown"], name="latest_showings")]

    def __str__(self) -> str:
        return self.title or "A picture"

    def get_absolute_url(self) -> str:
        return reverse("hub:showing", args=[self.campaign_id, self.pk])

    def clean(self) -> None:
        if self.stored_look is not None:
            Look.model_validate(self.stored_look)

    @property
    def figure_url(self) -> str:
        return figure_url(Look.model_validate(self.stored_look)) if self.stored_look else ""

    @property
    def moment(self) -> int:
        """When it was last shown, in milliseconds, by which a screen tells that it is shown anew."""
        return round(self.shown.timestamp() * 1000)
