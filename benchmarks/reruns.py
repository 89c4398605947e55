"""Makes a long campaign quickly, by copying the rows of some played sessions in SQL. The triggers check each copy."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import connection, models, transaction
from django.db.models import Max
from django.utils import timezone

from campaigns import rows
from campaigns.models import Campaign, GameSession
from characters.models import Beat, Check, LedgerEntry, Roll, Snapshot
from combat.models import Encounter, Seat, SeatSummary, Step
from thrash_site.hub.journal.models import Note, Version

# The tables that a session writes, each after those that it refers to, with its look-up to the campaign.
TABLES: dict[rows.Table, str] = {
    GameSession: "campaign",
    GameSession.attendees.through: "gamesession__campaign",
    LedgerEntry: "fighter__campaign",
    Snapshot: "fighter__campaign",
    Beat: "fighter__campaign",
    Check: "campaign",
    Roll: "part_of__campaign",
    Encounter: "campaign",
    Seat: "encounter__campaign",
    SeatSummary: "seat__encounter__campaign",
    Step: "encounter__campaign",
    Step.ledger_entries.through: "step__encounter__campaign",
    Note: "campaign",
    Note.fighters.through: "note__campaign",
    Version: "note__campaign",
}

_LAST = "(SELECT {} FROM characters_ledgerentry WHERE fighter_id = original.fighter_id ORDER BY number DESC LIMIT 1)"
_SO_FAR = "OVER (PARTITION BY fighter_id ORDER BY number)"
SPECIAL = {
    (GameSession, "number"): "number + %(later)s",
    (GameSession, "level_reached"): "NULL",
    (Snapshot, "after_session"): "after_session + %(later)s",
    (Note, "sessions"): "ARRAY[sessions[1] + %(later)s]",
    (LedgerEntry, "number"): f"{_LAST.format('number')} + count(*) {_SO_FAR}",
    (LedgerEntry, "destiny_after"): f"{_LAST.format('destiny_after')} + sum(destiny) {_SO_FAR}",
    (LedgerEntry, "advances_after"): f"{_LAST.format('advances_after')} + sum(advances) {_SO_FAR}",
}


def keys_in(campaign: Campaign) -> dict[rows.Table, set[Any]]:
    return {
        table: set(table._base_manager.filter(**{way: campaign}).values_list("pk", flat=True))
        for table, way in TABLES.items()
    }


@dataclass
class Rerun:
    campaign: Campaign
    sessions: range
    began: datetime
    keys: dict[rows.Table, set[Any]]  # of the rows that those sessions made

    @transaction.atomic
    def play(self) -> None:
        """As the campaign's next sessions. Nothing else may write meanwhile."""
        values: dict[str, Any] = {
            "later": self.campaign.next_session - self.sessions[0],
            "began": self.began,
            "now": timezone.now(),
        }
        shifts = {
            table: table._base_manager.aggregate(last=Max("pk"))["last"] + 1 - min(keys)
            for table, keys in self.keys.items()
            if keys and isinstance(table._meta.pk, models.AutoField)
        }
        with connection.cursor() as cursor:
            for table in filter(self.keys.get, TABLES):
                name, key, columns = table._meta.db_table, table._meta.pk.column, rows.columns(table)
                cursor.execute(
                    f"INSERT INTO {name} ({', '.join(map(_quoted, columns))}) "
                    f"SELECT {', '.join(_copy_of(each, shifts) for each in columns)} FROM {name} original "
                    f"WHERE {key} = ANY(%(keys)s) ORDER BY original.{key}",
                    values | {"keys": list(self.keys[table])},
                )
                if table in shifts:
                    cursor.execute(f"SELECT setval(pg_get_serial_sequence('{name}', 'id'), max(id)) FROM {name}")
        self.campaign.sessions_played += len(self.sessions)
        self.campaign.save(update_fields=["sessions_played"])


def _quoted(field: rows.Column) -> str:
    return f'"{field.column}"'


def _copy_of(field: rows.Column, shifts: dict[rows.Table, int]) -> str:
    """A key and the references to it change alike, so the copies point at each other."""
    column = _quoted(field)
    if special := SPECIAL.get((field.model, field.name)):
        return special
    if isinstance(field, models.ForeignKey) and rows.target(field) in TABLES:
        field = field.target_field
    if isinstance(field, models.AutoField):
        return f"{column} + {shifts[field.model]}"
    if isinstance(field, models.UUIDField):
        return f"md5({column}::text || %(later)s)::uuid"
    if isinstance(field, models.DateTimeField):
        return f"%(now)s + ({column} - %(began)s) / 10000"  # in the same order, and past before the copy is done
    return f"{column} + %(later)s" if field.name == "session" else column
