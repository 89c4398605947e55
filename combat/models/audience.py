"""The big screen's link, and the summary that a finished fight adds to a fighter's career."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from combat.commentary.careers import Summary

from .seat import Seat


def screen_token() -> str:
    return secrets.token_urlsafe(16)


class ScreenLink(models.Model):
    """Opens a campaign's big screen for anyone who holds it. Revoking it deletes the row."""

    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE, related_name="screen_link")
    token = models.CharField(max_length=32, unique=True, default=screen_token)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Big screen of {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("big_screen:screen", args=[self.token])


class SeatSummary(models.Model):
    """A stored fighter's figures from one finished fight. It holds only what a spectator saw."""

    seat = models.OneToOneField(Seat, primary_key=True, on_delete=models.CASCADE, related_name="summary")
    stored = models.JSONField()

    def __str__(self) -> str:
        return f"Summary of {self.seat}"

    @property
    def summary(self) -> Summary:
        return Summary.from_json(self.stored)
