"""Names in the order that people expect: adam, Álvaro, Thug 2, Thug 10, Zed.

Columns of names have a collation that does the same.
"""

import re
import unicodedata

# Latin letters that Unicode does not take apart into a plain letter and an accent.
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})


def alphabetical(name: object) -> tuple[str, str, str]:
    """A sort key for anything whose `str` is its name. Accents, and then capitals, only break ties."""
    text = unicodedata.normalize("NFKD", str(name)).replace("’", "'")
    plain = re.sub("[\u0300-\u036f]", "", text.casefold()).translate(PLAIN_LETTERS)
    return re.sub("[0-9]+", lambda number: number[0].zfill(12), plain), text.casefold(), text.swapcase()
