"""Reading and writing fighters: the fighter file, pasted sheets, and posts for forums."""

from .fighter_file import fighter_from_json, write_fighter
from .posts import write_bbcode, write_markdown
from .reader import read_fighter, read_paste
from .reading import CurrentValue, FighterFile, SourceLine, StatedDifference, UnknownMove
from .summary import sheet_summary
from .text import MOST_BYTES, Unreadable, read_file, read_json

__all__ = [
    "MOST_BYTES",
    "CurrentValue",
    "FighterFile",
    "SourceLine",
    "StatedDifference",
    "UnknownMove",
    "Unreadable",
    "fighter_from_json",
    "read_fighter",
    "read_file",
    "read_json",
    "read_paste",
    "sheet_summary",
    "write_bbcode",
    "write_fighter",
    "write_markdown",
]
