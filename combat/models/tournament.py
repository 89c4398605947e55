"""A tournament: who entered, the fights of its matches, and what they paid."""

import uuid
from collections.abc import Iterable
from typing import cast

from django.db import models
from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Member
from characters.figures import Look
from characters.models import Fighter, LedgerEntry
from characters.rules.build import NAME_LENGTH
from characters.rules.looks import usual_look, with_parts
from combat.tournaments import rules
from combat.tournaments.rules import wording

from .encounter import Encounter
from .npcs import RosterNpc


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def announced(self) -> "TournamentQuerySet":
        return self.filter(announced__isnull=False)

    def running(self) -> "TournamentQuerySet":
        return self.announced().filter(champion="", won_in_session=None, called_off=False)

    def with_reports_waiting(self) -> "TournamentQuerySet":
        return self.annotate(reports_waiting=Count("reports", filter=Q(reports__session=None))).order_by("-created")

    def won_in(self, sessions: Iterable[int]) -> "TournamentQuerySet":
        return self.announced().filter(won_in_session__in=sessions).exclude(champion="").order_by("created")

    def seen_by(self, member: Member) -> "TournamentQuerySet":
        """A draft, and so the NPCs in it, is the GM's secret."""
        tournaments = self.filter(campaign_id=member.campaign_id)
        return tournaments if member.is_gm else tournaments.announced()


class Tournament(models.Model):
    class Format(models.TextChoices):
        ELIMINATION = "elimination", "Single elimination"
        ROUND_ROBIN = "round-robin", "Round robin"
        RELAY = "relay", "Team relay"
        DOUBLE = "double", "Double elimination"
        POOLS = "pools", "Pools into a bracket"

    class TeamMatch(models.TextChoices):
        RELAY = "relay", "team relays"
        TAG = "tag", "tag fights"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="tournaments")
    name = models.CharField(max_length=60)
    format = models.CharField(max_length=16, choices=Format, default=Format.ELIMINATION)
    best_of = models.PositiveSmallIntegerField(default=1)
    fresh = models.BooleanField(default=True)  # whether a match begins with full Health and Ki
    stage = models.CharField(max_length=40, blank=True)
    audience = models.BooleanField(default=True)

    # Both are empty unless the entrants are teams.
    team_match = models.CharField(max_length=8, choices=TeamMatch, blank=True, default="")
    team_names = models.JSONField(default=list, blank=True)  # by seed

    settling = models.CharField(max_length=8, blank=True, default="")  # the match that bots are fighting, or "all"

    created = models.DateTimeField(default=timezone.now)
    announced = models.DateTimeField(null=True)
    called_off = models.BooleanField(default=False)

    # For lists, which should not have to work a bracket out.
    champion = models.TextField(blank=True)
    won_in_session = models.PositiveIntegerField(null=True)  # with no champion, everyone who was left withdrew

    objects = TournamentQuerySet.as_manager()

    class Meta:
        ordering = ["-created"]
        constraints = [
            models.CheckConstraint(
                condition=Q(best_of=1) | (Q(best_of=3) & ~Q(format="relay")), name="a_match_is_one_fight_or_three"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("combat:tournament", args=[self.campaign_id, self.pk])

    @property
    def is_finished(self) -> bool:
        return bool(self.champion) or self.won_in_session is not None

    @property
    def is_running(self) -> bool:
        return self.announced is not None and not self.is_finished and not self.called_off

    @property
    def status(self) -> str:
        if self.announced is None:
            return "Draft"
        return "Finished" if self.is_finished else "Called off" if self.called_off else "Under way"

    @property
    def terms(self) -> str:
        if self.team_match:
            return f"{self.get_format_display()}, {self.get_team_match_display()}"
        return f"{self.get_format_display()}, best of three" if self.best_of == 3 else self.get_format_display()

    def sides(self, entrants: Iterable["TournamentEntrant"]) -> dict[int, list["TournamentEntrant"]]:
        """By seed in the bracket: one entrant, or a team's."""
        sides: dict[int, list[TournamentEntrant]] = {}
        for each in entrants:
            sides.setdefault(each.team if self.team_match else each.seed, []).append(each)
        return sides

    def names(self, entrants: Iterable["TournamentEntrant"]) -> dict[int, str]:
        """By seed in the bracket."""
        return dict(enumerate(self.team_names, 1)) or {each.seed: str(each) for each in entrants}

    def plan(self, entrants: Iterable["TournamentEntrant"]) -> rules.Plan:
        entrants = list(entrants)
        teams = tuple(tuple(each.seed for each in entrants if each.team == team) for team in (1, 2))
        sides = self.sides(entrants)
        gone = sorted((first.withdrawn, seed) for seed, (first, *_) in sides.items() if first.withdrawn)
        return rules.Plan(
            cast(rules.Format, self.format),
            len(sides),
            self.best_of,
            teams=teams if self.format == self.Format.RELAY else (),
            withdrawn=tuple(seed for _, seed in gone),
            rosters=tuple(tuple(each.seed for each in side) for side in sides.values() if self.team_match),
        )

    def draw(self, entrants: Iterable["TournamentEntrant"], fights: Iterable["MatchFight"]) -> rules.Bracket:
        return rules.draw(self.plan(entrants), (row.fight for row in fights))

    def set_champion(self, bracket: rules.Bracket, names: wording.Names) -> None:
        """Copy the bracket's. A tournament that was finished already stays in the session in which it was."""
        self.champion = wording.champion(bracket, names)
        self.won_in_session = (self.won_in_session or self.campaign.next_session) if bracket.is_over else None


class TournamentEntrant(models.Model):
    """A stored fighter or a roster NPC. The name and look are kept here too, for when the NPC has been deleted."""

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="entrants", db_index=False)
    seed = models.PositiveSmallIntegerField()  # for a team's member, only their number
    team = models.PositiveSmallIntegerField(default=1)  # their side in the relay of two teams, or their team's seed
    fighter = models.ForeignKey(Fighter, null=True, on_delete=models.SET_NULL, related_name="entries")
    npc = models.ForeignKey(RosterNpc, null=True, on_delete=models.SET_NULL, related_name="entries")
    name = models.CharField(max_length=NAME_LENGTH)
    color = models.CharField(max_length=16, blank=True)
    accent = models.CharField(max_length=16, blank=True)
    stored_look = models.JSONField(null=True)  # null in the tournaments of release 0.1.0
    withdrawn = models.DateTimeField(null=True)

    class Meta:
        ordering = ["seed"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "seed"], name="one_entrant_per_seed"),
            models.UniqueConstraint(fields=["tournament", "fighter"], name="a_fighter_enters_once"),
            models.UniqueConstraint(fields=["tournament", "npc"], name="an_npc_enters_once"),
        ]

    def __str__(self) -> str:
        return self.players_fighter.name if self.players_fighter else self.name

    @property
    def players_fighter(self) -> Fighter | None:
        """An NPC shows only the name and look under which they entered: the rest is the GM's secret."""
        return self.fighter if self.fighter and not self.fighter.is_npc else None

    def is_played_by(self, member: Member) -> bool:
        """The GM may act for anyone."""
        return member.is_gm or bool(self.players_fighter and self.players_fighter.owner_id == member.user_id)

    @property
    def look(self) -> Look:
        if (self.players_fighter or self.stored_look is None) and (source := self.fighter or self.npc):
            return source.look
        return with_parts(usual_look(self.name, self.color, self.accent), self.stored_look or {})

    @property
    def is_in_play(self) -> bool:
        """Neither retired nor deleted."""
        return self.fighter.retired is None if self.fighter else self.npc_id is not None


class MatchFight(models.Model):
    """One fight of a match: a live encounter, or a result that was typed in."""

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="fights")
    encounter = models.OneToOneField(Encounter, null=True, on_delete=models.SET_NULL, related_name="match_fight")
    stored = models.JSONField()  # thrash-match-fight/1

    # When a result with no encounter was typed in. Release 0.1.0 did not keep these.
    entered = models.DateTimeField(null=True)
    session = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"A fight in {self.tournament}"

    @property
    def fight(self) -> rules.Fight:
        return rules.Fight.model_validate({**self.stored, "id": self.pk})

    def set_fight(self, fight: rules.Fight) -> None:
        self.stored = fight.model_dump(mode="json", exclude={"id"})


class Payout(models.Model):
    """Ties a row of the ledger to the match that earned it, so that a correction can reverse it."""

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="payouts")
    match = models.CharField(max_length=8)
    seed = models.PositiveSmallIntegerField()
    entry = models.OneToOneField(LedgerEntry, on_delete=models.CASCADE, related_name="payout")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.entry)
