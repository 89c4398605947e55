import asyncio
import sys

import click

from .rig import rig


@click.group()
def main() -> None:
    """Trials of a real server, on data of their own."""


@main.command()
@click.option("--kills", type=click.IntRange(1, 1000), default=50, show_default=True, help="Of each.")
def crashes(kills: int) -> None:
    """Kill the server, and separately PostgreSQL, while four tables play."""
    with rig() as running:
        from .crashes import trial  # models load only once Django is set up

        outcome = asyncio.run(trial(running, kills))
    for fault in outcome.faults:
        click.echo(fault)
    click.echo(
        f"{kills} kills of the server and {kills} of PostgreSQL: {len(outcome.acknowledged)} taps acknowledged, "
        f"{outcome.sent_again} sendings repeated, {len(outcome.faults)} faults."
    )
    sys.exit(1 if outcome.faults else 0)


main()
