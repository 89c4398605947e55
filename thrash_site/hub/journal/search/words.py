"""Text as searchable words. PostgreSQL's own parser keeps accents, and cannot split Japanese."""

import re
import unicodedata
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

LONGEST_WORD = 60
_UNSPACED = "\u3005\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003134f"
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0300-\u036f])"
_RUN = re.compile(rf"(?P<unspaced>[{_UNSPACED}]+)|{_LETTER}+(?:['’]{_LETTER}+)*")
_CHARACTER = re.compile(".[\u3099\u309a\uff9e\uff9f]?")  # with its voicing mark, if that is written apart
_DROPPED = re.compile(r"['’]s$|[\W_]")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(0x30A1, 0x30F7)}
_LONG_VOWELS = str.maketrans({"ō": "ou", "ô": "ou", "ū": "uu", "û": "uu"})


class Word(NamedTuple):
    spellings: tuple[str, ...]  # the plain one first: Kōji is "koji" and "kouji"
    start: int
    end: int
    unspaced: bool = False


def words(text: str, initials: Container[str] | None = None) -> Iterator[Word]:
    """A script without spaces gives a word at each character: that character and the next.

    With `initials`, words of other scripts are left out unless they begin with one.
    """
    for run in _RUN.finditer(text):
        if run["unspaced"]:
            starts = [each.start() for each in _CHARACTER.finditer(text, *run.span())] + [run.end()] * 2
            for start, end in zip(starts, starts[2:], strict=False):
                if spellings := _spellings(text[start:end]):
                    yield Word(spellings, start, end, unspaced=True)
        elif (spellings := _spellings(run[0][: 4 * LONGEST_WORD])) and (not initials or spellings[0][0] in initials):
            yield Word(spellings, *run.span())


def indexed(text: str) -> str:
    """Other spellings go last, where they do not break up a phrase."""
    found = [word.spellings for word in words(text)]
    return " ".join([each[0] for each in found] + [other for each in found for other in each[1:]])


@lru_cache(maxsize=8192)
def _spellings(word: str) -> tuple[str, ...]:
    word = unicodedata.normalize("NFKC", word).casefold().translate(_HIRAGANA)
    return tuple(filter(None, dict.fromkeys([_plain(word), _plain(word.translate(_LONG_VOWELS))])))


def _plain(word: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    return _DROPPED.sub("", unicodedata.normalize("NFC", bare).translate(_PLAIN))[:LONGEST_WORD]
