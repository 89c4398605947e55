"""Writing a campaign's file."""

import json
from collections import defaultdict
from collections.abc import Iterator
from importlib.metadata import version
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.db import connection, models, transaction
from django.utils import timezone

from campaigns import rows
from campaigns.models import Campaign
from thrash_site.accounts.models import User

from .archive import FORMAT, MANIFEST
from .progress import Progress
from .tables import ExportTable, export_tables


def export_campaign(campaign: Campaign, file: IO[bytes], progress: Progress | None = None) -> None:
    """As things stood at one instant, so people may play meanwhile."""
    outermost = not connection.in_atomic_block
    with transaction.atomic(), connection.cursor() as cursor, ZipFile(file, "w", ZIP_DEFLATED) as zip:
        if outermost:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        if progress:
            progress.total = sum(table.rows_in(campaign).count() for table in export_tables().values())
        writer = _Writer(campaign, zip, progress or Progress())
        counts = {table.name: count for table in export_tables().values() if (count := writer.write(table))}
        about: dict[str, object] = {"format": FORMAT, "name": campaign.name, "release": version("thrash-arcade")}
        about |= {"exported": rows.plain(timezone.now()), "tables": counts}
        zip.writestr(MANIFEST, json.dumps(about, ensure_ascii=False, indent=2) + "\n")


class _Writer:
    def __init__(self, campaign: Campaign, zip: ZipFile, progress: Progress) -> None:
        self.campaign, self.zip, self.progress = campaign, zip, progress
        self.ids: dict[rows.Table, dict[Any, Any]] = {User: {user.pk: user.plain_name for user in User.objects.all()}}
        self.files: dict[str, tuple[Any, str]] = {}  # by path, the row and the column that hold its bytes

    def write(self, table: ExportTable) -> int:
        found = table.rows_in(self.campaign).order_by("pk")
        keys, key = list(found.values_list("pk", flat=True)), table.model._meta.pk
        if key.is_relation:
            self.ids[table.model] = self.ids[rows.target(key)]
        else:  # the server's own numbers would count other campaigns' rows
            self.ids[table.model] = {pk: str(pk) if table.has_uuids else n for n, pk in enumerate(keys, 1)}
        if keys:
            with self.zip.open(table.path, "w", force_zip64=True) as member:
                for row in self._rows(table, found):
                    member.write(json.dumps(row, ensure_ascii=False, separators=(",", ":")).encode() + b"\n")
                    self.progress.advance()
        while self.files:
            path, (pk, column) = self.files.popitem()
            data = table.model._base_manager.values_list(column, flat=True).get(pk=pk)
            self.zip.writestr(path, bytes(data), ZIP_STORED)  # pictures do not shrink
        return len(keys)

    def _rows(self, table: ExportTable, found: models.QuerySet[Any]) -> Iterator[dict[str, Any]]:
        lists = {name: self._lists(field, found) for name, field in table.columns.items() if field.many_to_many}
        for row in found.defer(*table.files).iterator(200):
            yield {
                name: lists[name][row.pk] if name in lists else self._cell(table, row, field)
                for name, field in table.columns.items()
            }

    def _lists(self, field: rows.Column, found: models.QuerySet[Any]) -> dict[Any, list[Any]]:
        through, near, far = rows.link_table(field)
        lists, ids = defaultdict(list), self.ids[rows.target(field)]
        for pk, other in through._base_manager.filter(**{f"{near}__in": found}).order_by("pk").values_list(near, far):
            if other in ids:
                lists[pk].append(ids[other])
        return lists

    def _cell(self, table: ExportTable, row: models.Model, field: rows.Column) -> Any:
        if isinstance(field, models.BinaryField):
            path = f"{table.name}/{len(self.files) + 1}.{field.name}"
            self.files[path] = row.pk, field.name
            return path
        value = getattr(row, field.attname)
        if field.is_relation or field.primary_key:
            return self.ids.get(rows.target(field) if field.is_relation else table.model, {}).get(value)
        return rows.plain(value)
