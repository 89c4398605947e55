"""Who has a fight's page open."""

from django.db import models

from campaigns.models import Member

from .encounter import Encounter


class Presence(models.Model):
    """One open page. It counts until it expires, so a dead phone or a killed server needs no clearing up after."""

    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="presences", db_index=False)
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")
    page = models.UUIDField()
    expires = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "member", "page"], name="one_presence_per_page")]

    def __str__(self) -> str:
        return f"{self.member} at {self.encounter}"
