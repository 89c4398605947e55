"""The tables of hub's packages, gathered where Django looks for them."""

from .journal.models import Faction, FactionMember, FormerName, Note, Version
from .search.models import Passage
from .transfer.models import Transfer, TransferChunk

__all__ = ["Faction", "FactionMember", "FormerName", "Note", "Passage", "Transfer", "TransferChunk", "Version"]
