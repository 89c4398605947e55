from pathlib import Path

import click

from characters.rules.files.text import printable


class Failure(click.ClickException):
    """A file that cannot be read or written."""

    exit_code = 2

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(printable(f"{path}: {cause}"))
