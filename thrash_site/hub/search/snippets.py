"""The part of a text that matched, as pieces for a template to escape."""

from collections.abc import Iterable
from typing import NamedTuple

from .query import SearchTerm
from .stems import CHANGE_BEGINNINGS, stems_of
from .words import Word, words

LENGTH = 220
LEAD = 60


class SnippetPart(NamedTuple):
    text: str
    marked: bool = False


class Highlighter:
    """Marks words in the texts that it is given, as PostgreSQL matched them.

    Its own ts_headline would miss all that `words` has folded.
    """

    def __init__(self, terms: list[SearchTerm], texts: Iterable[str], language: str) -> None:
        asked = [(term, word) for term in terms if not term.unwanted for word in term.words]
        self._whole = {each for _, word in asked for each in word.spellings}
        self._beginnings = tuple(
            each for term, word in asked if word.unspaced or not term.exact for each in word.spellings
        )
        initials = None if language in CHANGE_BEGINNINGS else {each[0] for each in self._whole}
        self._near = {text: list(words(text, initials)) for text in texts}
        loose = [word for term, word in asked if not term.exact]
        stems = stems_of([*loose, *(word for found in self._near.values() for word in found)], language)
        wanted = {stem for word in loose for stem in stems.get(word.written, ())}
        self._whole |= wanted
        self._same_stem = {written for written, each in stems.items() if not wanted.isdisjoint(each)}

    def title(self, text: str) -> list[SnippetPart]:
        return _pieces(text, self._spans(text), 0, len(text))

    def snippet(self, text: str) -> list[SnippetPart]:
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
        return [
            *[SnippetPart("… ")][:start],
            *_pieces(text, spans, start, end),
            *[SnippetPart(" …")][: len(text) - end],
        ]

    def _spans(self, text: str) -> list[tuple[int, int]]:
        spans: list[tuple[int, int]] = []
        for word in self._near[text]:
            if end := self._end_of_match(word):
                start = spans.pop()[0] if spans and spans[-1][1] >= word.start else word.start
                spans.append((start, end))
        return spans

    def _end_of_match(self, word: Word) -> int | None:
        if word.written in self._same_stem or not self._whole.isdisjoint(word.spellings):
            return word.end
        if any(each.startswith(self._beginnings) for each in word.spellings):
            return word.next_start
        return None


def _pieces(text: str, spans: list[tuple[int, int]], start: int, end: int) -> list[SnippetPart]:
    pieces, place = [], start
    for first, last in spans:
        if start <= first < end:
            pieces += [SnippetPart(text[place:first]), SnippetPart(text[first : min(last, end)], marked=True)]
            place = min(last, end)
    return [piece for piece in (*pieces, SnippetPart(text[place:end])) if piece.text]
