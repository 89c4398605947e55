"""Fuzzy search of the rules reference: by prefix, and forgiving typos and accents."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

LONGEST_QUERY = 80
_MOST_WORDS = 8
_FILLER = {"a", "an", "and", "can", "do", "does", "how", "i", "in", "is", "my", "of", "the", "to", "what", "work"}
_NAME, _ALIAS, _RELATED, _SUMMARY, _BODY = 10, 8, 5, 3, 1
_BEGINNING, _TYPO = 0.8, 0.5  # of what the whole word would score
_WHOLE_NAME, _WHOLE_ALIAS = 20, 15


@dataclass(frozen=True, slots=True)
class SearchDocument:
    section: str
    id: str
    name: str
    summary: str
    aliases: tuple[str, ...] = ()
    body: str = ""
    weight: float = 1  # above 1 for what people more often look for
    related: tuple[str, ...] = ()  # names for its kind of thing, which count for less than aliases


def query_from(text: str) -> str:
    return text.replace("\x00", "").strip()[:LONGEST_QUERY]


def search(query: str, documents: Sequence[SearchDocument]) -> list[SearchDocument]:
    """The documents that have every word, best first. Ties go to the shorter name, then to the order given."""
    typed = _words(query[:LONGEST_QUERY])[:_MOST_WORDS]
    wanted = [word for word in typed if word not in _FILLER] or typed
    indexes = [_index(document) for document in documents]
    known = {word for index in indexes for word in index}
    named = {word for index in indexes for word, weight in index.items() if weight >= _RELATED}
    readings = [_readings(word, known, named) for word in wanted]
    scored = []
    for document, index in zip(documents, indexes, strict=True):
        scores = [
            max((index[word] * each[word] for word in each.keys() & index.keys()), default=0) for each in readings
        ]
        if scores and all(scores):
            scored.append((sum(scores) * document.weight + _whole_match(document, typed, wanted), document))
    return [document for _, document in sorted(scored, key=lambda hit: (-hit[0], len(_words(hit[1].name))))]


def _words(text: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain.replace("defenc", "defens"))


@lru_cache(maxsize=4096)
def _index(document: SearchDocument) -> dict[str, int]:
    """Each word, and the weight of the best place that has it. A name also counts run together: "knockdown"."""
    index = dict.fromkeys(_words(document.body), _BODY) | dict.fromkeys(_words(document.summary), _SUMMARY)
    for weight, names in ((_RELATED, document.related), (_ALIAS, document.aliases), (_NAME, (document.name,))):
        for words in map(_words, names):
            index |= dict.fromkeys((*words, "".join(words)), weight)
    return index


def _readings(word: str, known: set[str], named: set[str]) -> dict[str, float]:
    """What the typed word may stand for, and how surely."""
    readings = {other: _BEGINNING for other in known if other.startswith(word)}
    if len(word) > 3 and named.isdisjoint(readings):
        near = get_close_matches(word, named if readings else known, n=4, cutoff=0.85 if readings else 0.75)
        readings = dict.fromkeys(near, _TYPO) | readings
    return readings | {word: 1}


def _whole_match(document: SearchDocument, *spellings: Iterable[str]) -> int:
    whole = {"".join(words) for words in spellings}
    if "".join(_words(document.name)) in whole:
        return _WHOLE_NAME
    return _WHOLE_ALIAS if any("".join(_words(alias)) in whole for alias in document.aliases) else 0
