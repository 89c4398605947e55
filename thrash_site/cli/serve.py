from pathlib import Path

import click

from thrash_site.cli.hosting import data_option, lan_option, open_site, port_option
from thrash_site.server import data, web


@click.command()
@port_option
@data_option
@lan_option
def serve(port: int, directory: Path | None, lan: bool) -> None:
    """Start the server for your group."""
    with open_site(port=port, on_lan=lan) as site, data.environment(directory):
        with web.database() as database:
            from thrash_site.accounts.services import setup_path  # models load only once Django is set up

            web.migrate(database)
            path = setup_path()
        lines = ["Make the first account with this link. It works once.", f"  {site.public_url}{path}", ""]
        site.serve(lines if path else [])
