"""What the commands that read a fighter file or a fight script have in common."""

import sys
from pathlib import Path

import click

from characters.rules.files import MOST_BYTES, read_file
from characters.rules.files.text import printable


class FileError(click.ClickException):
    """A file that cannot be read or written."""

    exit_code = 2

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(printable(f"{path}: {cause}"))


def read_file_or_stdin(path: Path) -> bytes:
    """The path "-" means standard input."""
    return sys.stdin.buffer.read(MOST_BYTES + 1) if str(path) == "-" else read_file(path)
