"""What a practice fight was made from, so that it can be made again."""

from django.conf import settings
from django.db import models

from characters.models import Fighter

from .encounter import Encounter


class Practice(models.Model):
    encounter = models.OneToOneField(Encounter, primary_key=True, on_delete=models.CASCADE, related_name="practice")
    host = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="practices")
    fighter = models.ForeignKey(Fighter, null=True, on_delete=models.SET_NULL, related_name="+")  # or a borrowed one
    opponent = models.CharField(max_length=100)  # see combat.sparring.partners
    guided = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.host}’s practice"
