import sys
from pathlib import Path

import click

from thrash_site.cli.hosting import data_option, existing_data, plain_errors
from thrash_site.server import StartupError, migrating, web


@click.command()
@data_option
def verify(directory: Path | None) -> None:
    """Check every ledger and fight against its log. People can go on playing meanwhile."""
    with plain_errors(), web.until_interrupted(), existing_data(directory):
        from thrash_site.hub.audit import audit  # models load only once Django is set up

        if migrating.needs_migrating():
            raise StartupError("The data is from an earlier version. Start the server once, which upgrades it.")
        report = audit()
    for fault in report.faults:
        click.echo(fault)
    verdict = f"Faults: {len(report.faults)}." if report.faults else "All add up."
    click.echo(f"Checked {report.ledgers} ledgers and {report.fights} fights. {verdict}")
    sys.exit(1 if report.faults else 0)
