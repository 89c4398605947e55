"""Restoring binned rows under their old ids."""

from typing import Any

from django.apps import apps
from django.db import IntegrityError, connection, models, transaction

from campaigns.errors import Refused
from campaigns.models import Binned
from campaigns.rows import Reference, Table, columns, parents_first, plain, references, target


def restore_rows(binned: Binned) -> models.Model:
    """Return the restored row. A reference to a row that has since been deleted for good is dropped."""
    tables = {apps.get_model(label): rows for label, rows in binned.stored["rows"].items()}
    try:
        with transaction.atomic():
            for table in parents_first(tables):
                rows = [_row(table, stored) for stored in tables[table]]
                for field in references(table):
                    rows = rows if target(field) is table else _still_linked(binned, rows, field)
                table._base_manager.bulk_create(rows)
            for label, pk, column, value in binned.stored["links"]:
                apps.get_model(label)._base_manager.filter(pk=pk, **{column: None}).update(**{column: value})
            connection.check_constraints()
    except IntegrityError:
        raise Refused(f"“{binned}” cannot come back, because something else has taken its place.") from None
    label, pk = binned.stored["root"]
    root: models.Model | None = apps.get_model(label)._base_manager.filter(pk=pk).first()
    if root is None:
        raise Refused(f"“{binned}” cannot come back, because what it belonged to is gone.")
    return root


def _row(table: Table, stored: dict[str, Any]) -> models.Model:
    """A column that an upgrade has added since takes its default, and one that it has removed is passed over."""
    kept = (field for field in columns(table) if field.attname in stored)
    return table(**{field.attname: field.to_python(stored[field.attname]) for field in kept})


def _still_linked(binned: Binned, rows: list[models.Model], field: Reference) -> list[models.Model]:
    wanted = {getattr(row, field.attname) for row in rows} - {None}
    missing = wanted - set(target(field)._base_manager.filter(pk__in=wanted).values_list("pk", flat=True))
    # A many-to-many link never blocks a restore: it may lead to a secret, which the refusal would name.
    is_link = field.model._meta.auto_created or getattr(field.model, "is_link", False)
    if missing and not is_link:
        roots = [[target(field)._meta.label_lower, plain(pk)] for pk in missing]
        for root in roots:
            if needed := Binned.objects.filter(campaign_id=binned.campaign_id, stored__root=root).first():
                raise Refused(f"“{binned}” needs “{needed}”, which is in the bin too. Restore that first.")
    orphans = [row for row in rows if getattr(row, field.attname) in missing]
    if is_link or not field.null:
        return [row for row in rows if row not in orphans]
    for row in orphans:
        setattr(row, field.attname, None)
    return rows
