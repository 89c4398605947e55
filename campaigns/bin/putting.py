"""Deleting a row into the bin, with a copy of every row that the deletion cascades to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, cast

from django.db import DEFAULT_DB_ALIAS, models, transaction
from django.db.models.deletion import Collector
from django.utils.text import Truncator

from campaigns.models import Binned, Campaign
from campaigns.rows import Table, columns, plain


def keep(*, campaign: Campaign, kind: str, title: str, owner_id: int | None = None, **stored: Any) -> Binned:
    """Bin something that is not a database row, such as homebrew. The caller removes it from the campaign."""
    title = Truncator(title).chars(Binned.TITLE_LENGTH)
    stored = {"format": Binned.FORMAT, **stored}
    return Binned.objects.create(campaign=campaign, kind=kind, title=title, owner_id=owner_id, stored=stored)


@transaction.atomic
def put(
    row: models.Model,
    *,
    campaign: Campaign,
    kind: str,
    title: str = "",
    owner_id: int | None = None,
    along: Iterable[models.Model] = (),
) -> Binned:
    """Delete the row, and those `along` with it. GMs and the owner see it in the bin, so give a secret no owner."""
    collector = Collector(using=DEFAULT_DB_ALIAS)
    for each in (row, *along):
        collector.collect([each])
    binned = keep(
        campaign=campaign,
        kind=kind,
        title=title or str(row),
        owner_id=owner_id,
        root=[row._meta.label_lower, plain(row.pk)],
        rows=dict(_rows(collector)),
        links=list(_links(collector)),
    )
    pk = row.pk
    collector.delete()
    row.pk = pk
    return binned


def _rows(collector: Collector) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """Query the rows again, since the collector loads only the columns that it needs."""
    going: dict[Table, set[Any]] = defaultdict(set)
    for rows in (*collector.data.values(), *collector.fast_deletes):
        for row in rows:
            going[type(row)].add(row.pk)
    for table, ids in going.items():
        names = [field.attname for field in columns(table)]
        found = table._base_manager.filter(pk__in=ids).order_by("pk").values(*names)
        yield table._meta.label_lower, [{name: plain(value) for name, value in row.items()} for row in found]


def _links(collector: Collector) -> Iterator[list[Any]]:
    """The references that the deletion empties in rows that stay."""
    for (field, _), groups in collector.field_updates.items():
        for row in chain.from_iterable(cast(Iterable[Iterable[models.Model]], groups)):
            yield [row._meta.label_lower, plain(row.pk), field.attname, plain(getattr(row, field.attname))]
