"""An import or export that a worker does. Its file is kept in the database, since the worker may be elsewhere."""

import uuid
from datetime import timedelta
from typing import IO

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign

KEPT = timedelta(days=1)
CHUNK_BYTES = 2**20


class TransferQuerySet(models.QuerySet["Transfer"]):
    def current(self) -> "TransferQuerySet":
        return self.filter(created__gt=timezone.now() - KEPT)

    def expired(self) -> "TransferQuerySet":
        return self.filter(created__lte=timezone.now() - KEPT)

    def unfinished(self) -> "TransferQuerySet":
        return self.filter(status__in=Transfer.UNFINISHED)

    def exports(self) -> "TransferQuerySet":
        return self.filter(kind=Transfer.Kind.EXPORT)

    def imports(self) -> "TransferQuerySet":
        return self.filter(kind=Transfer.Kind.IMPORT)


class Transfer(models.Model):
    class Kind(models.TextChoices):
        EXPORT = "export"
        IMPORT = "import"
        NOTES = "notes", "Import"  # into a campaign's journal

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    UNFINISHED = (Status.QUEUED, Status.RUNNING)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=16, choices=Kind)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="transfers")
    # What is exported, what an import has made, or where notes go.
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, null=True, related_name="transfers")

    file_name = models.CharField(max_length=255, blank=True)  # these three are an import's
    new_name = models.CharField(max_length=80, blank=True)
    digest = models.CharField(max_length=64, blank=True)  # of the file
    choices = models.JSONField(default=dict)  # these two are for notes
    report = models.JSONField(default=dict)

    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    percent = models.PositiveSmallIntegerField(default=0)
    problem = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)

    objects = TransferQuerySet.as_manager()

    class Meta:
        ordering = ["-created"]
        constraints = [
            models.UniqueConstraint(fields=["by", "campaign"], condition=Q(kind="export"), name="one_export_each"),
            models.CheckConstraint(
                condition=Q(kind="import") | Q(campaign__isnull=False), name="an_export_has_a_campaign"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of {self.file_name or self.campaign}"

    def get_absolute_url(self) -> str:
        if self.kind == self.Kind.EXPORT:
            return reverse("hub:export_progress", args=[self.campaign_id])
        if self.kind == self.Kind.NOTES:
            return reverse("hub:notes_report", args=[self.campaign_id, self.pk])
        return reverse("hub:import_progress", args=[self.pk])

    @property
    def is_finished(self) -> bool:
        return self.status not in self.UNFINISHED

    def write_file(self, file: IO[bytes]) -> None:
        file.seek(0)
        while data := file.read(CHUNK_BYTES):
            self.chunks.create(data=data)

    def copy_into(self, file: IO[bytes]) -> None:
        for data in self.chunks.order_by("pk").values_list("data", flat=True).iterator(4):
            file.write(data)


class TransferChunk(models.Model):
    """A piece of a transfer's file. In one value, a file would take several times its size in memory to save."""

    transfer = models.ForeignKey(Transfer, on_delete=models.CASCADE, related_name="chunks")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Part of {self.transfer_id}"
