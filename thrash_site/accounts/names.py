"""How names are sorted by the database, and when two names are the same."""

import unicodedata

# For `db_collation`, on a column of names: adam, Álvaro, Zed, whatever the database's locale. A migration makes it.
ALPHABETICAL = "alphabetical"

_APOSTROPHES = str.maketrans("’‘ʼ", "'''")


def folded(name: str) -> str:
    """Phones capitalise the first letter and curl apostrophes, so neither tells two names apart."""
    return unicodedata.normalize("NFKC", name).strip().casefold().translate(_APOSTROPHES)
