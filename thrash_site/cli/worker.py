from pathlib import Path

import click

from thrash_site.backups.automatic import BackupDirectory
from thrash_site.cli.hosting import data_option, existing_data, plain_errors
from thrash_site.server import StartupError, data, migrating, web


@click.command()
@data_option
def worker(directory: Path | None) -> None:
    """Do a server's background jobs: lab runs, imports, exports, backups and clean-up.

    A server starts one worker by itself. To add one on another machine, give it the server's DATABASE_URL.
    """
    backups = BackupDirectory.of(directory or data.default_directory())
    with plain_errors(), web.until_stopped(), existing_data(directory):
        from thrash_site.jobs.worker import run  # tasks load only once Django is set up

        if migrating.needs_migrating():
            raise StartupError("The database is not ready for this version. Start the server once, which upgrades it.")
        if backups:
            click.echo(f"Hourly backups go to {backups.directory}.")
        click.echo("Waiting for jobs. Press Ctrl-C to stop.")
        run(backups)
