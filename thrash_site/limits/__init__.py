"""What one request, or one person, may ask of a web process: see docs/server/limits.md. Knows nothing of the game.

@limits.upload(megabytes=10)      this view takes a file, and so a body over the usual size
@limits.costly(limits.PRINTING)   only so many of these run at once, for one person and in all
"""

from thrash_site.limits.bodies import upload
from thrash_site.limits.quotas import FILES, PRINTING, SEARCHES, STREAMS, Busy, costly

__all__ = ["FILES", "PRINTING", "SEARCHES", "STREAMS", "Busy", "costly", "upload"]
