"""A combatant's place in a fight."""

from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q

from characters.figures import Look
from characters.figures.choosing import palette_swap
from characters.models import Fighter
from characters.rules.looks import usual_look, with_parts
from combat.engine.bots import Bot
from combat.titles import copy_number
from thrash_site.accounts.models import User

from .encounter import Encounter
from .npcs import RosterNpc


class Seat(models.Model):
    """Ties a key in the engine's state to a stored fighter, if there is one: a thug or a copy has none.

    Nor has anyone in a practice fight, which is why practice cannot reach a ledger, a sheet or a career.
    Streams keep their seats from step to step, so a change to one publishes the campaign's topic.
    """

    class HealthShown(models.TextChoices):
        EXACT = "exact"
        BAR = "bar"
        NONE = "none"

    class Carry(models.TextChoices):
        """What has become of the Health and Ki that the fight left."""

        WAITING = "waiting"
        CARRIED = "carried"
        DISPUTED = "disputed"  # they changed elsewhere too, and the GM has yet to choose
        DROPPED = "dropped"

    encounter = models.ForeignKey(Encounter, on_delete=models.CASCADE, related_name="seats")
    key = models.CharField(max_length=100)
    fighter = models.ForeignKey(Fighter, null=True, on_delete=models.SET_NULL, related_name="seats")
    npc = models.ForeignKey(RosterNpc, null=True, on_delete=models.SET_NULL, related_name="seats")  # a copy of this
    is_live = models.BooleanField(default=False)

    # In a practice fight: whose likeness this is, and who plays it.
    double_of = models.ForeignKey(Fighter, null=True, on_delete=models.SET_NULL, related_name="doubles")
    sparrer = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")

    bot_strength = models.CharField(max_length=16, blank=True)  # empty while a person plays them
    bot_temperament = models.CharField(max_length=16, blank=True)

    least_party = models.PositiveSmallIntegerField(default=0)  # a smaller party that joins the plan is spared them

    # As they come in. Later changes are in the state only.
    name = models.CharField(max_length=100)
    side = models.PositiveSmallIntegerField()
    hidden = models.BooleanField(default=False)
    health_shown = models.CharField(max_length=8, choices=HealthShown, default=HealthShown.EXACT)

    color = models.CharField(max_length=16, blank=True)
    accent = models.CharField(max_length=16, blank=True)
    win_quote = models.TextField(blank=True)
    stored_look = models.JSONField(null=True)  # null until a fighter comes in, and in the fights of release 0.1.0

    health_lost_before = models.PositiveIntegerField(default=0)
    ki_spent_before = models.PositiveIntegerField(default=0)
    carry = models.CharField(max_length=16, choices=Carry, default=Carry.WAITING)
    super_left = models.PositiveIntegerField(null=True)  # for a campaign in which Super carries over
    stored_orders = models.JSONField(null=True)  # as the fight left them, for this fighter's next one

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["encounter", "key"], name="one_seat_per_key"),
            models.UniqueConstraint(fields=["encounter", "fighter"], name="one_seat_per_fighter"),
            models.UniqueConstraint(fields=["fighter"], condition=Q(is_live=True), name="one_live_fight_per_fighter"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def bot(self) -> Bot | None:
        return Bot(self.bot_strength, self.bot_temperament) if self.bot_strength else None

    @bot.setter
    def bot(self, bot: Bot | None) -> None:
        self.bot_strength, self.bot_temperament = self.bot_fields(bot).values()

    @staticmethod
    def bot_fields(bot: Bot | None) -> dict[str, str]:
        return {"bot_strength": bot.strength if bot else "", "bot_temperament": bot.temperament if bot else ""}

    @property
    def player(self) -> User | None:
        """None for the GM's own, and for a bot in a practice fight."""
        return self.fighter.owner if self.fighter else self.sparrer

    @property
    def player_id(self) -> int | None:
        return self.fighter.owner_id if self.fighter else self.sparrer_id

    @property
    def likeness(self) -> Fighter | None:
        """The stored fighter whose portrait is shown."""
        return self.fighter or self.double_of

    @cached_property
    def look(self) -> Look:
        if self.stored_look is None and (source := self.likeness or self.npc):
            return source.look
        return with_parts(usual_look(self.name, self.color, self.accent), self.stored_look or {})

    def look_as(self, name: str, own_name: str) -> Look:
        """Their look under the name that they go by in the fight. "Thug 3" is the second palette swap of "Thug"."""
        number = copy_number(name) if name != own_name and not self.fighter_id else ""
        return palette_swap(self.look, max(0, int(number) - 1)) if number else self.look
