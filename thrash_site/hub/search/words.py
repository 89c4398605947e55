"""Text as searchable words. PostgreSQL's own parser keeps accents, and cannot split Japanese or Thai."""

import re
import unicodedata
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from campaigns.rulebook.alphabet import PLAIN_LETTERS

LONGEST_WORD = 60
_UNSPACED = (
    "\u3005\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"  # kana
    "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"  # Chinese characters
    "\uac00-\ud7a3"  # Korean, which joins a family name to a given name, and particles to both
    "\u0e01-\u0e3a\u0e40-\u0e4e"  # Thai
)
_LETTERS = rf"(?:[^\W_{_UNSPACED}]+|[\u0300-\u036f])+"
_RUN = re.compile(rf"(?P<unspaced>[{_UNSPACED}]+)|{_LETTERS}(?:['’]{_LETTERS})*")
_THAI_MARKS = "\u0e31\u0e34-\u0e3a\u0e47-\u0e4e"  # vowels and tones, which tell words apart
_CHARACTER = re.compile(f".[\u3099\u309a\uff9e\uff9f{_THAI_MARKS}]{{0,3}}")  # with its marks
_DROPPED = re.compile(rf"['’]s$|_|[^\w{_THAI_MARKS}]")
_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(0x30A1, 0x30F7)}
_LONG_VOWELS = str.maketrans({"ō": "ou", "ô": "ou", "ū": "uu", "û": "uu"})


class Word(NamedTuple):
    spellings: tuple[str, ...]  # the plain one first: Kōji is "koji" and "kouji"
    written: str  # in small letters, with its accents
    start: int
    end: int
    unspaced: bool
    next_start: int  # before `end` if it is unspaced, since those words overlap


def words(text: str, initials: Container[str] | None = None) -> Iterator[Word]:
    """A script without spaces gives a word at each character: that character and the next.

    With `initials`, words are left out unless they begin with one.
    """
    for run in _RUN.finditer(text):
        if initials and (initial := run[0][0]).isascii() and initial.lower() not in initials:
            continue  # most words of a text, which need not be spelt out to tell
        if unspaced := bool(run["unspaced"]):
            starts = [each.start() for each in _CHARACTER.finditer(text, *run.span())] + [run.end()] * 2
            spans = list(zip(starts, starts[1:], starts[2:], strict=False))
        else:
            spans = [(run.start(), run.end(), run.end())]
        for start, next_start, end in spans:
            spellings, written = _spelt(text[start : min(end, start + 4 * LONGEST_WORD)])
            if spellings and (not initials or spellings[0][0] in initials):
                yield Word(spellings, written, start, end, unspaced, next_start)


@lru_cache(maxsize=8192)
def _spelt(word: str) -> tuple[tuple[str, ...], str]:
    word = unicodedata.normalize("NFKC", word).casefold().translate(_HIRAGANA)
    spellings = dict.fromkeys([plain(word), plain(word.translate(_LONG_VOWELS))])
    return tuple(filter(None, spellings)), word[:LONGEST_WORD]


def plain(word: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    return _DROPPED.sub("", unicodedata.normalize("NFC", bare).translate(PLAIN_LETTERS))[:LONGEST_WORD]
