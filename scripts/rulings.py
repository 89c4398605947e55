"""Writes docs/reference/rulings.md from the origins in the catalogue: `.venv/bin/python scripts/rulings.py`."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from campaigns.rulebook import NEW_CAMPAIGN, SECTIONS, core_rulebook
from campaigns.rulebook.departures import COMBO_CAPS
from campaigns.rulebook.fields import fields_of, unfold
from campaigns.rulebook.labels import sentence
from campaigns.rulebook.modules import modules, owners
from campaigns.rulebook.schema import Entry, Number
from campaigns.rulebook.topics import QUOTE, RULING, Topic, quote, topics
from campaigns.rulebook.wording import effect_words, full_label, value_words

PAGE = Path(__file__).resolve().parent.parent / "docs" / "reference" / "rulings.md"
BOOK = core_rulebook().with_options(NEW_CAMPAIGN).with_every_module()
MARK = f"{{{RULING}}}"
OPENING = """\
<!-- Made by scripts/rulings.py. Change the catalogue, and run that again. -->

# Our rulings

Our copy of the *Thrash* rulebook lacks pages. This lists what we decided where both it and groups' published sheets are
silent. The app puts an "our ruling" badge on each, and a GM who has the whole book can match its numbers under
[house rules](../playing/house-rules.md). [Edge cases](edge-cases.md) has the finer points.

A † follows the words that are ours, or the name of an entry that is ours altogether.

## Where we depart from the book

Three rulings fill no gap: they go against text that survives. Each is the default, carries an "our departure" badge, and
has a switch in a campaign's **Settings** that puts the book's rule in its place.

| ruling | the book | why we differ | switch | in files |
|---|---|---|---|---|
| A Combo holds at most twice its AP, and one grapple | Each upgrade adds its full room | An uncapped one won 96% of simulated fights | Uncapped combos | a fighter's option `uncapped-combos` |
| Any number of unused specials and supers turn into support traits | "One of these" does, which may be a limit or a rate | It is the kinder reading | Convert only one selection | a fighter's option `one-conversion` |
| Landing without attacking ends the turn | A jumper may act after landing | Jump would be a Dash at half the price | Act after landing | a script's option `act_after_landing` |
"""  # noqa: E501

_BLOCK = re.compile(r"\n\s*\n")
_LINE = re.compile(r"\n(?=\||- |\d+\. )")  # between table rows, and list items
_SENTENCE = re.compile(r"\n|(?<=[.?!]) (?=[A-Z])")
_MARKUP = re.compile(r"^(- |\d+\. )|\*\*|\[|\]\([^)]*\)")


def sentences(topic: Topic) -> Iterator[str]:
    """Those that carry the mark, as plain text with the book's numbers."""
    for block in _BLOCK.split(topic.text):
        lines = [_MARKUP.sub("", " ".join(line.split())) for line in _LINE.split(block)]
        for text in _rows(lines) if block.lstrip().startswith("|") else _SENTENCE.split("\n".join(lines)):
            if MARK in text:
                yield QUOTE.sub(lambda found: quote(found[1], BOOK).text, text.replace(f" {MARK}", "†"))


def _rows(lines: list[str]) -> Iterator[str]:
    head, _, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in lines if line)
    for first, *others in rows:
        cells = (f"{title}: {cell.removesuffix('.')}" for title, cell in zip(head[1:], others, strict=True))
        yield f"{sentence(first)} ({'; '.join(cells)})."


def values(entry: Entry) -> Iterator[str]:
    """The entry's values that are ours. What it lacks counts only where that is marked as a ruling itself."""
    data = unfold(entry)
    if entry.origins.get("name") == RULING:
        yield "the name"
    for field in fields_of(entry, BOOK):
        value = field.read(data)
        is_ours = field.is_a_rule and field.origin_in(entry) == RULING
        is_marked = not field.sparse and any(name in entry.origins for name in field.path)
        if is_ours and field.path[-1] not in COMBO_CAPS and (value or is_marked):
            words = f"{full_label(field)}: {value_words(field, value)}"
            yield effect_words(field.effect, value) if field.effect else words


def entries(section: str, module: str | None) -> Iterator[tuple[str, str]]:
    for entry in BOOK.whole(section).values():
        if owners().get(f"{section}/{entry.id}") != module:
            continue
        if entry.origin == RULING and isinstance(entry, Number):
            yield f"{entry.name}†", f"{entry.value}. {entry.summary}" if module is None else str(entry.value)
        elif entry.origin == RULING:
            yield f"{entry.name}†", "; ".join(values(entry)) or entry.summary
        elif any(origin == RULING and name not in COMBO_CAPS for name, origin in entry.origins.items()):
            yield entry.name, "; ".join(values(entry)) or entry.summary


def table(head: tuple[str, str], rows: Iterable[tuple[str, str]]) -> Iterator[str]:
    if lines := [f"| {name} | {text} |" for name, text in rows]:
        yield "\n".join((f"| {head[0]} | {head[1]} |", "|---|---|", *lines, ""))


def chapter(title: str, pages: Iterable[Topic], module: str | None) -> Iterator[str]:
    yield f"## {title}\n"
    ruled = ((topic.name, "<br>".join(sentences(topic))) for topic in pages if MARK in topic.text)
    yield from table(("topic", "rulings"), ruled)
    for section in SECTIONS:
        yield from table((section, "ours"), entries(section, module))


def page() -> str:
    parts = [OPENING, *chapter("The core game", topics().values(), None)]
    for id, module in modules().items():
        parts += chapter(module.name, (topic for topic in topics((id,)).values() if topic.id not in topics()), id)
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
