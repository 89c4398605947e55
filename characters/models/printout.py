"""Which sheets each person has on paper."""

from django.conf import settings
from django.db import models

from .fighter import Fighter


class Printout(models.Model):
    """The last time that one person printed one fighter. A player's look at a PDF leaves the GM's list alone."""

    fighter = models.ForeignKey(Fighter, on_delete=models.CASCADE, related_name="printouts")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)
    printed = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fighter", "user"], name="one_printout_per_person")]

    def __str__(self) -> str:
        return f"{self.fighter} on paper"
