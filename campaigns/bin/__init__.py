"""The bin. What goes in is really deleted, so no list, search or count has to leave it out; a copy of its rows waits.

bin.put(note, campaign=campaign, kind="Note", owner_id=note.author_id)    # in place of note.delete()
"""

from .putting import keep, put
from .restoring import restore_rows

__all__ = ["keep", "put", "restore_rows"]
