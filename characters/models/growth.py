"""A fighter's snapshots after each session, and their wish list."""

from django.db import models

from characters.rules import Build, Sheet
from characters.rules.orders import Order

from .fighter import Fighter


class Snapshot(models.Model):
    """The fighter as they stood after a session, with what they bought before the next one ended.

    It keeps the sheet as well as the build, so that later house rules do not rewrite the past.
    """

    FORMAT = "thrash-snapshot/1"

    fighter = models.ForeignKey(Fighter, on_delete=models.CASCADE, related_name="snapshots")
    after_session = models.PositiveIntegerField()
    stored = models.JSONField()

    class Meta:
        ordering = ["after_session"]
        constraints = [models.UniqueConstraint(fields=["fighter", "after_session"], name="one_snapshot_per_session")]

    def __str__(self) -> str:
        return f"{self.fighter} after session {self.after_session}"

    @property
    def build(self) -> Build:
        return Build.model_validate(self.stored["build"])

    @property
    def sheet(self) -> Sheet:
        return Sheet.from_json(self.stored["sheet"])


class Wish(models.Model):
    """Something that the player is saving for."""

    fighter = models.ForeignKey(Fighter, on_delete=models.CASCADE, related_name="wishes")
    stored = models.JSONField()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "wishes"

    def __str__(self) -> str:
        return f"A wish of {self.fighter}"

    @property
    def order(self) -> Order:
        return Order.model_validate(self.stored)
