import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import click

from thrash_site.backups.automatic import BackupDirectory
from thrash_site.backups.tasks import backing_up_on_exit
from thrash_site.cli.hosting import data_option, lan_option, open_site, port_option
from thrash_site.jobs import process as job_worker
from thrash_site.server import DatabaseUnusable, StartupError, data, migrating, web
from thrash_site.server.watchdog import restarting_if_stopped

MOST_WORKERS = 16


@click.command()
@port_option
@data_option
@lan_option
@click.option(
    "--workers", type=click.IntRange(1, MOST_WORKERS), default=1, metavar="N", help="Web processes. One is the default."
)
@click.option("--no-worker", is_flag=True, help="Leave background jobs to `thrash worker`.")
def serve(port: int, directory: Path | None, lan: bool | None, workers: int, no_worker: bool = False) -> None:
    """Start the server for your group."""
    directory = directory or data.default_directory()
    backups = BackupDirectory.of(directory)
    with_worker = job_worker.is_wanted() and not no_worker
    os.environ[job_worker.SWITCH] = "off"  # for the web processes, each of which would start one of its own
    with (
        open_site(port=port, on_lan=bool(lan)) as listening,
        _suggesting_a_restore(backups, directory),
        data.environment(directory) as postgres,
    ):
        site = listening.offering_phones(directory, start_closed=lan is False)
        with web.database() as database:
            from thrash_site.accounts.services import setup_path  # models load only once Django is set up

            migrating.migrate(database, backups)
            path = setup_path()
        lines = []
        if path:
            lines += ["Make the first account with this link. It works once.", f"  {site.public_url}{path}", ""]
            if command := _restore_command(backups, directory):
                lines += ["This server is empty, but it has backups. To get the latest back, stop it and run:"]
                lines += [f"  {command}", ""]
        if not with_worker:
            lines += ["Lab runs, imports, exports and hourly backups wait until `thrash worker` is running.", ""]
        with (
            web.closing_the_pool(),
            backing_up_on_exit(backups),
            restarting_if_stopped(postgres),
            job_worker.running(backups.directory if backups else None) if with_worker else nullcontext(),
        ):
            site.serve(lines, workers=workers)


def _restore_command(backups: BackupDirectory | None, directory: Path) -> str:
    latest = backups.latest() if backups else None
    if latest is None:
        return ""
    program = "./run" if Path("run").is_file() else "thrash"
    return shlex.join([program, "restore", str(latest), "--replace", "--data", str(directory)])


@contextmanager
def _suggesting_a_restore(backups: BackupDirectory | None, directory: Path) -> Iterator[None]:
    try:
        yield
    except DatabaseUnusable as error:
        if command := _restore_command(backups, directory):
            raise StartupError(
                f"{error}\nIf it cannot be mended, go back to the latest backup:\n  {command}"
            ) from error
        raise
