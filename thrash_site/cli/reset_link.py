from pathlib import Path

import click

from thrash_site.cli.hosting import data_option, existing_data, plain_errors, port_option, public_url
from thrash_site.server import StartupError, web


@click.command("reset-link")
@click.argument("username")
@data_option
@port_option
def reset_link(username: str, directory: Path | None, port: int) -> None:
    """Print a link with which someone can choose a new password.

    The link begins with THRASH_PUBLIC_URL if that is set, and otherwise with this machine's own address and --port.
    """
    with plain_errors(), web.until_interrupted():
        address = public_url() or f"http://127.0.0.1:{port}"
        with existing_data(directory):
            from thrash_site.accounts.services import reset_path  # models load only once Django is set up

            try:
                click.echo(address + reset_path(username=username))
            except (LookupError, UnicodeError) as error:
                raise StartupError(f"There is no account named {username!r}.") from error
