"""The tables of hub's packages, gathered where Django looks for them."""

from .journal.models import Note, Version
from .search.models import Passage
from .transfer.models import Transfer, TransferChunk

__all__ = ["Note", "Passage", "Transfer", "TransferChunk", "Version"]
