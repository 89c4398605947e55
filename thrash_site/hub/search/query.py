"""What someone typed into the search box. Only letters and digits get as far as a query."""

import re
from dataclasses import dataclass
from functools import reduce
from operator import and_

from django.contrib.postgres.search import SearchQuery

from .stems import Stems
from .words import Word, words

LONGEST_QUERY = 200
_TERM = re.compile(r'(?P<minus>(?<!\S)-)?(?:["“「](?P<phrase>[^"“”「」]*)["”」]|[^\s"“「]+)')


@dataclass(frozen=True, slots=True)
class SearchTerm:
    words: tuple[Word, ...]
    exact: bool  # in quotes, or left out: whole words, in this order
    unwanted: bool

    def as_query(self, stems: Stems) -> SearchQuery:
        if self.exact:
            return _raw(" <-> ".join(_lexeme(word.spellings[0], prefix=word.unspaced) for word in self.words))
        return reduce(and_, (_loosely(word, stems) for word in self.words))


def parse(text: str) -> list[SearchTerm]:
    """Nothing, unless something is asked for."""
    terms = [
        SearchTerm(found, exact=bool(match["phrase"] or match["minus"]), unwanted=bool(match["minus"]))
        for match in _TERM.finditer(text)
        if (found := tuple(words(match[0])))
    ]
    return terms if any(not term.unwanted for term in terms) else []


def matching(terms: list[SearchTerm], stems: Stems) -> SearchQuery:
    return reduce(and_, (~term.as_query(stems) if term.unwanted else term.as_query(stems) for term in terms))


def ranking(terms: list[SearchTerm], *, prefix: bool) -> SearchQuery:
    """Any of the words. Without `prefix`, only where they stand whole."""
    wanted = (each for term in terms if not term.unwanted for word in term.words for each in word.spellings)
    return _raw(" | ".join(_lexeme(spelling, prefix=prefix) for spelling in wanted))


def _loosely(word: Word, stems: Stems) -> SearchQuery:
    begun = [_lexeme(spelling, prefix=True) for spelling in word.spellings]
    return _raw(" | ".join(begun + [_lexeme(stem, prefix=False) for stem in sorted(stems.get(word.written, ()))]))


def _lexeme(spelling: str, *, prefix: bool) -> str:
    return f"'{spelling}':*" if prefix else f"'{spelling}'"


def _raw(query: str) -> SearchQuery:
    return SearchQuery(query, config="simple", search_type="raw")
