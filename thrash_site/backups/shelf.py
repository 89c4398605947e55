"""The backups that a server makes by itself, and which of them it keeps."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from thrash_site.backups import archive, database

Occasion = Literal["auto", "before-migration", "before-restore"]

STAMP = "%Y-%m-%dT%H%M%SZ"
LATEST = 5
# Also the last one of each of so many days and months. Only those with a backup count, so a long break loses none.
PERIODS = {"%Y-%m-%d": 10, "%Y-%m": 12}


def worth_keeping(times: Iterable[datetime]) -> set[datetime]:
    ordered = sorted(times)
    kept = set(ordered[-LATEST:])
    for period, count in PERIODS.items():
        last_of_each = {time.strftime(period): time for time in ordered}
        kept.update(list(last_of_each.values())[-count:])
    return kept


class Shelf:
    """A directory of backups. It touches only files that are named as it names them."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory

    @classmethod
    def of(cls, data_directory: Path) -> "Shelf | None":
        chosen = os.environ.get("THRASH_BACKUPS")
        return None if chosen == "off" else cls((Path(chosen) if chosen else data_directory / "backups").expanduser())

    def backups(self, occasion: Occasion) -> dict[datetime, Path]:
        """Oldest first."""
        found = {}
        for path in sorted(self.directory.glob(f"{occasion}-*.zip")):
            with suppress(ValueError):
                found[datetime.strptime(path.name, f"{occasion}-{STAMP}.zip").replace(tzinfo=UTC)] = path
        return found

    def add(self, occasion: Occasion) -> Path:
        self.directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        now = datetime.now(UTC).replace(microsecond=0)
        path = self.directory / f"{occasion}-{now.strftime(STAMP)}.zip"
        earlier = [each for each in self.backups(occasion).values() if each != path]
        made = database.back_up(path)
        with suppress(archive.Unreadable):
            if earlier and archive.manifest_of(earlier[-1]).tables == made.tables:
                earlier[-1].unlink()  # or an idle server would push out every backup that differs
        self._thin(occasion, sparing=now)
        return path

    def _thin(self, occasion: Occasion, *, sparing: datetime) -> None:
        backups = self.backups(occasion)
        for time in backups.keys() - worth_keeping(backups) - {sparing}:
            backups[time].unlink(missing_ok=True)
        for draft in self.directory.glob(".unfinished-*"):  # of a server that was killed
            with suppress(OSError):
                if sparing.timestamp() - draft.stat().st_mtime > 3600:
                    draft.unlink()
