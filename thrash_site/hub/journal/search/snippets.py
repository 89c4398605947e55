"""The part of a text that matched, as pieces for a template to escape."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import connection

from .query import Term
from .words import Word, words

LENGTH = 220
LEAD = 60


class Piece(NamedTuple):
    text: str
    marked: bool = False


class Marker:
    """Marks words in the texts that it is given, as PostgreSQL matched them.

    Its own ts_headline would miss all that `words` has folded.
    """

    def __init__(self, terms: list[Term], texts: Iterable[str]) -> None:
        asked = [(term, word) for term in terms if not term.unwanted for word in term.words]
        self._whole = {each for _, word in asked for each in word.spellings}
        self._beginnings = tuple(
            each for term, word in asked if word.unspaced or not term.exact for each in word.spellings
        )
        initials = {each[0] for each in self._whole}  # no word that begins otherwise can match
        self._near = {text: list(words(text, initials)) for text in texts}
        near = {word.spellings[0] for found in self._near.values() for word in found if not word.unspaced}
        stems = _stems({*near, *self._beginnings})
        wanted = {stems[each] for each in self._beginnings} - {None}
        self._whole |= {each for each in near if stems[each] in wanted}

    def title(self, text: str) -> list[Piece]:
        return _pieces(text, self._spans(text), 0, len(text))

    def snippet(self, text: str) -> list[Piece]:
        """The stretch with the most different matches, or else the opening."""
        spans = self._spans(text)

        def variety(place: int) -> int:
            limit = spans[place][0] + LENGTH - LEAD
            return len({text[start:end].casefold() for start, end in spans[place : place + 12] if end <= limit})

        first = spans[max(range(len(spans)), key=variety)][0] if spans else 0
        start = max(0, min(first - LEAD, len(text) - LENGTH))
        if start and (space := text.find(" ", start, first)) >= 0:
            start = space + 1
        end = min(len(text), start + LENGTH)
        if end < len(text) and (space := text.rfind(" ", end - 30, end)) >= 0:
            end = space
        return [*[Piece("… ")][:start], *_pieces(text, spans, start, end), *[Piece(" …")][: len(text) - end]]

    def _spans(self, text: str) -> list[tuple[int, int]]:
        spans: list[tuple[int, int]] = []
        for word in self._near[text]:
            if end := self._end_of_match(word):
                start = spans.pop()[0] if spans and spans[-1][1] >= word.start else word.start
                spans.append((start, end))
        return spans

    def _end_of_match(self, word: Word) -> int | None:
        if not self._whole.isdisjoint(word.spellings):
            return word.end
        if any(each.startswith(self._beginnings) for each in word.spellings):
            return word.start + 1 if word.unspaced else word.end
        return None


def _stems(spellings: set[str]) -> dict[str, str | None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT w, (ts_lexize('english_stem', w))[1] FROM unnest(%s::text[]) w", [list(spellings)])
        return dict(cursor.fetchall())


def _pieces(text: str, spans: list[tuple[int, int]], start: int, end: int) -> list[Piece]:
    pieces, place = [], start
    for first, last in spans:
        if start <= first < end:
            pieces += [Piece(text[place:first]), Piece(text[first : min(last, end)], marked=True)]
            place = min(last, end)
    return [piece for piece in (*pieces, Piece(text[place:end])) if piece.text]
