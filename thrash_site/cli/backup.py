import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click
import django
import psycopg

from thrash_site.backups import archive, database
from thrash_site.backups.shelf import STAMP, Shelf
from thrash_site.cli.hosting import data_option, existing_data, has_accounts, plain_errors
from thrash_site.server import StartupError, data, upkeep, web


class Unreadable(click.ClickException):
    exit_code = 2


@click.command()
@click.argument("out", type=click.Path(path_type=Path))
@data_option
def backup(out: Path, directory: Path | None) -> None:
    """Save everything on the server to the file OUT, or to a dated file in the directory OUT.

    People can go on playing meanwhile. An earlier backup at OUT is replaced; any other file is left alone.
    """
    with plain_errors(), web.until_interrupted(), existing_data(directory):
        try:
            out = out / f"thrash-{datetime.now(UTC):{STAMP}}.zip" if out.is_dir() else out
            _refuse_to_overwrite(out)
            if not database.applied_migrations():
                raise StartupError("The database is empty: there is nothing to back up.")
            database.back_up(out)
        except OSError as error:
            raise StartupError(f"Cannot write {out}: {error.strerror}.") from error
    click.echo(f"Backed up to {out} ({out.stat().st_size / 1e6:.1f} MB).")


def _refuse_to_overwrite(out: Path) -> None:
    if out.exists() and not out.is_file():
        raise StartupError(f"{out} is not an ordinary file.")
    try:
        if out.exists() and out.stat().st_size:
            archive.manifest_of(out)
    except archive.Unreadable as error:
        raise StartupError(f"{out} exists and is not a backup. Choose another name.") from error


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@data_option
@click.option("--replace", is_flag=True, help="Replace the data that is there. It is backed up first.")
@click.option("--check", "only_check", is_flag=True, help="Only check the file.")
def restore(file: Path, directory: Path | None, replace: bool, only_check: bool) -> None:
    """Bring a server's data back from a backup. Stop the server first."""
    directory = directory or data.default_directory()
    try:
        with plain_errors(), web.until_interrupted():
            made = f"{archive.verified(file).made.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
            if only_check:
                os.environ.setdefault("DJANGO_SETTINGS_MODULE", "thrash_site.settings")
                django.setup()
                database.check(file)
                click.echo(f"{file} is whole. It was made on {made}.")
                return
            with data.environment(directory), web.database() as direct, web.closing_the_pool():
                manifest = database.check(file)
                _make_way(direct, Shelf.of(directory), replace=replace)
                database.restore(file, manifest)
    except archive.Unreadable as error:
        raise Unreadable(str(error)) from error
    click.echo(f"Restored the backup of {made}.")


def _make_way(direct: psycopg.Connection[Any], shelf: Shelf | None, *, replace: bool) -> None:
    others = direct.execute(
        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend' "
        "AND pid <> pg_backend_pid()"
    )
    if others.rowcount:
        raise StartupError("Something else is using the database. Stop the server, then restore.")
    direct.execute("SELECT pg_advisory_lock(%s)", [upkeep.MIGRATION_LOCK])  # a server that starts now waits
    if not has_accounts(direct):
        return
    if not replace:
        raise StartupError("This server already has data. Add --replace to replace it, or choose another --data.")
    if shelf:
        click.echo(f"The data that was here is in {upkeep.back_up_first(shelf, 'before-restore')}.")
