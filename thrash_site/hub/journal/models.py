"""Notes, and their earlier versions."""

import uuid

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Member
from characters.models import Fighter
from thrash_site.accounts.names import ALPHABETICAL

from .merging import NoteDraft

TITLE_LENGTH = 120
BODY_LENGTH = 30_000


class NoteContent(models.Model):
    """What a note says. Ids are random, so that no gap in them counts the secrets."""

    class Kind(models.TextChoices):
        PERSON = "person", "Person"
        PLACE = "place", "Place"
        EVENT = "event", "Event"
        OTHER = "other", "Other"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=16, choices=Kind)
    title = models.CharField(max_length=TITLE_LENGTH, db_collation=ALPHABETICAL)
    body = models.TextField(blank=True)  # Markdown
    secret = models.BooleanField(default=False)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    written = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title

    @property
    def draft(self) -> NoteDraft:
        return NoteDraft(self.kind, self.title, self.body, self.secret)


class NoteQuerySet(models.QuerySet["Note"]):
    def seen_by(self, member: Member) -> "NoteQuerySet":
        notes = self.filter(campaign_id=member.campaign_id)
        return notes if member.is_gm else notes.filter(secret=False)


class Note(NoteContent):
    """The latest wording, with the links. A link may lead to a secret, so links leave no trace in the history."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="notes")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    text = models.TextField(blank=True)  # the body without its markup, for lists and for search
    stamp = models.UUIDField()  # the id of the latest version; a form names the one that it was opened on
    fighters = models.ManyToManyField(Fighter, related_name="journal_notes")
    sessions = ArrayField(models.PositiveIntegerField(), default=list)  # by number, since not every one has a row

    objects = NoteQuerySet.as_manager()

    class Meta:
        ordering = ["-written"]
        indexes = [models.Index(fields=["campaign", "-written"], name="latest_notes")]
        constraints = [models.CheckConstraint(condition=~Q(title=""), name="note_has_a_title")]

    def get_absolute_url(self) -> str:
        return reverse("hub:note", args=[self.campaign_id, self.pk])

    def history_for(self, member: Member) -> models.QuerySet["Version"]:
        """What a note said while it was GM-only stays so after it is shared."""
        return self.versions.all() if member.is_gm else self.versions.filter(secret=False)

    def may_be_deleted_by(self, member: Member) -> bool:
        return member.is_gm or self.author_id == member.user_id


class Version(NoteContent):
    note = models.ForeignKey(Note, on_delete=models.CASCADE, related_name="versions")

    class Meta:
        ordering = ["-written"]
