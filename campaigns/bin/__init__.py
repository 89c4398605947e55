"""The bin. What goes in is really deleted, so no list, search or count has to leave it out; a copy of its rows waits.

bin.put(note, campaign=campaign, kind="Note", owner_id=note.author_id)    # in place of note.delete()

A model that only ties two rows together sets `is_link`. Like a many-to-many link, it comes back only if both are there.
"""

from .putting import keep, put
from .restoring import restore_rows

__all__ = ["keep", "put", "restore_rows"]
