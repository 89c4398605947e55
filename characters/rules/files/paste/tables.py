"""Tables and label-above-value layouts, rewritten so that each value has its label beside it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaigns.rulebook import Rulebook

from ..names import Names, squashed
from .labels import FIELDS, MOVE_NUMBERS, index, number_labels
from .markup import PastedRow

_NUMBER = re.compile(r"[+−-]?\d+(?:[.,/]\d+)?")
_PLAIN_HEADINGS = re.compile(
    r"(?:attribute|technique|trait|stat|skill|edge|flaw|rank|value|score|rating|level|name|note|bonus|cost|point)s?|"
    r"|(?:atributo|t[eé]cnica|rango|valor|n[ií]vel)(?:e?s)?"
)
_MOVE_HEADINGS = {
    "name",
    "move",
    "maneuver",
    "manoeuvre",
    "attack",
    "base",
    "basemove",
    "basedon",
    "maniobra",
    "manobra",
    "nombre",
    "nome",
}
_NAME_HEADINGS = {"name", "nombre", "nome"}
_CHART_HEADINGS = set(index({id: MOVE_NUMBERS[id] for id in ("ap", "av")}))


def labelled(rows: Sequence[PastedRow], rulebook: Rulebook) -> Iterator[PastedRow]:
    labels = {*index(number_labels(rulebook)), *index(MOVE_NUMBERS)}
    known = labels | set(index(FIELDS))
    columns: list[str] = []
    headings: list[str] = []
    names = Names(rulebook)
    for row, below in zip(rows, [*rows[1:], PastedRow(0, "")], strict=False):
        cells = _cells(row.text, len(columns))
        if columns and _fits(cells, columns):
            pairs = zip(columns, _chart_cells(cells, headings, names), strict=False)
            yield replace(row, text="\t".join(f"{c}: {cell}" if c else cell for c, cell in pairs if cell.strip("-–— ")))
            columns = columns if len(columns) > 1 else []
            continue
        cells = _cells(row.text)
        words = [squashed(cell) for cell in cells]
        columns = []
        if len(cells) > 1 and all(_PLAIN_HEADINGS.fullmatch(cell.lower()) for cell in cells) and "\t" in row.text:
            continue  # "Attribute | Rank" says nothing that the rows below do not
        is_heading = sum(word in labels for word in words) >= min(2, len(cells)) and not _NUMBER.search(row.text)
        if is_heading and _fits(_cells(below.text, len(cells)), cells):
            columns, headings = _columns(cells, words, known), cells
        else:
            yield row


def _chart_cells(cells: list[str], headings: list[str], names: Names) -> list[str]:
    """Where a chart has one column for the maneuver and another headed "Name", that is the player's name for it."""
    pairs = [(squashed(heading), cell) for heading, cell in zip(headings, cells, strict=False)]
    maneuvers = [
        cell for word, cell in pairs if word in _MOVE_HEADINGS - _NAME_HEADINGS and names.find(cell, "maneuvers")
    ]

    def as_read(word: str, cell: str) -> str:
        if word in ("range", "reach") and _NUMBER.fullmatch(cell):
            return f"{word} {cell}"
        if word in _NAME_HEADINGS and cells.count(cell) > 1:
            return ""
        return f'"{cell}"' if word in _NAME_HEADINGS and maneuvers and cell[:1].isalnum() else cell

    return [as_read(word, cell) for word, cell in pairs]


def _cells(text: str, wanted: int = 0) -> list[str]:
    if "\t" in text or wanted == 1:
        return text.split("\t")
    return [cell.strip(' "') for cell in re.split(r"[,;]" if re.search(r"[,;]", text) else r"[ /]+", text)]


def _fits(cells: list[str], columns: list[str]) -> bool:
    """Whether these are values for those columns. Empty cells at the end of a row tend to get lost."""
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
    if any(squashed(column) in _CHART_HEADINGS for column in columns):
        return numbers > 0 and 1 < len(cells) <= len(columns)
    return len(cells) == len(columns) and numbers * 2 >= len(cells)


def _columns(cells: list[str], words: list[str], known: set[str]) -> list[str]:
    """The label for each column. A move's name needs none."""
    columns = [cell.rstrip(":") if word in known else "" for cell, word in zip(cells, words, strict=True)]
    if not _CHART_HEADINGS.isdisjoint(words):
        first_number = next(i for i, word in enumerate(words) if word in _CHART_HEADINGS)
        columns = ["" if i < first_number and words[i] in _MOVE_HEADINGS else c for i, c in enumerate(columns)]
    return columns
