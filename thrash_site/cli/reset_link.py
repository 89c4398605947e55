import os
from pathlib import Path

import click

from thrash_site.cli.hosting import data_option, plain_errors, port_option, public_url
from thrash_site.server import StartupError, data, web


@click.command("reset-link")
@click.argument("username")
@data_option
@port_option
def reset_link(username: str, directory: Path | None, port: int) -> None:
    """Print a link with which someone can choose a new password.

    The link begins with THRASH_PUBLIC_URL if that is set, and otherwise with this machine's own address and --port.
    """
    directory = (directory or data.default_directory()).expanduser()
    with plain_errors(), web.until_stopped():
        address = public_url() or f"http://127.0.0.1:{port}"
        if not os.environ.get("DATABASE_URL") and not os.path.exists(directory / "postgres"):  # noqa: PTH110
            raise StartupError(f"Found no server's data in {directory}. Name its directory with --data.")
        with data.environment(directory), web.database():
            from thrash_site.accounts.services import reset_path  # models load only once Django is set up

            try:
                click.echo(address + reset_path(username=username))
            except (LookupError, UnicodeError) as error:
                raise StartupError(f"There is no account named {username!r}.") from error
