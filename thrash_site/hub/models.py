"""The tables of hub's packages, gathered where Django looks for them."""

from .journal.models import Note, Passage, Version

__all__ = ["Note", "Passage", "Version"]
