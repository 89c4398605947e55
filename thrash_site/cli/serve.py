import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from thrash_site.backups.automatic import BackupDirectory
from thrash_site.cli.hosting import data_option, lan_option, open_site, port_option
from thrash_site.server import DatabaseUnusable, StartupError, data, upkeep, web

MOST_WORKERS = 16


@click.command()
@port_option
@data_option
@lan_option
@click.option(
    "--workers", type=click.IntRange(1, MOST_WORKERS), default=1, metavar="N", help="Web processes. One is the default."
)
def serve(port: int, directory: Path | None, lan: bool, workers: int) -> None:
    """Start the server for your group."""
    directory = directory or data.default_directory()
    shelf = BackupDirectory.of(directory)
    with (
        open_site(port=port, on_lan=lan) as site,
        _suggesting_a_restore(shelf, directory),
        data.environment(directory) as postgres,
    ):
        with web.database() as database:
            from thrash_site.accounts.services import setup_path  # models load only once Django is set up

            upkeep.migrate(database, shelf)
            path = setup_path()
        lines = []
        if path:
            lines += ["Make the first account with this link. It works once.", f"  {site.public_url}{path}", ""]
            if command := _restore_command(shelf, directory):
                lines += ["This server is empty, but it has backups. To get the latest back, stop it and run:"]
                lines += [f"  {command}", ""]
        with web.closing_the_pool(), upkeep.backing_up(shelf), upkeep.watching(postgres):
            site.serve(lines, workers=workers)


def _restore_command(shelf: BackupDirectory | None, directory: Path) -> str:
    latest = shelf.latest() if shelf else None
    if latest is None:
        return ""
    program = "./run" if Path("run").is_file() else "thrash"
    return shlex.join([program, "restore", str(latest), "--replace", "--data", str(directory)])


@contextmanager
def _suggesting_a_restore(shelf: BackupDirectory | None, directory: Path) -> Iterator[None]:
    try:
        yield
    except DatabaseUnusable as error:
        if command := _restore_command(shelf, directory):
            raise StartupError(
                f"{error}\nIf it cannot be mended, go back to the latest backup:\n  {command}"
            ) from error
        raise
