"""Reading and writing fighter files."""

from .fighter_file import FighterFile, fighter_from_json, read_fighter
from .text import Unreadable, read_json

__all__ = ["FighterFile", "Unreadable", "fighter_from_json", "read_fighter", "read_json"]
