"""Short pages of prose that teach the game, one TOML file to a chapter.

Their text is Markdown. A link goes to an entry or a topic, as in `[Ki Blast](maneuvers/ki-blast)`, and `{ruling}` marks
the clause before it as ours, or `{departure}` as ours against the book. A number is quoted from the
rulebook, so that it follows house rules:

    {stand-ap}                              an entry of the numbers section
    {maneuvers/jump.effects.jump-damage}    a field of any entry
    {groove.ap_gain}  {level.specials}      of the campaign's groove, and of its starting level
    {option.advance_price}                  a campaign option
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, reduce
from importlib.resources import files
from typing import Any

from ..book import Rulebook, core_rulebook
from ..fields import unfold
from ..modules import Module, modules
from ..schema import Entry, Frozen, Id, Line

CHAPTERS = {"fighters": "Making a fighter", "combat": "Checks and fights", "campaign": "Between fights"}
RULING, DEPARTURE = "ruling", "departure"
QUOTE = re.compile(r"\{([a-z0-9/._-]+)\}")
LINK = re.compile(r"\]\(([a-z]+)/?([a-z0-9-]*)\)")


class Topic(Frozen):
    id: Id
    chapter: str
    name: Line
    summary: Line
    aliases: tuple[Line, ...] = ()
    text: str

    @property
    def plain_text(self) -> str:
        return LINK.sub("", QUOTE.sub("", self.text))

    @property
    def mentions(self) -> set[str]:
        """The entries that it links to or quotes, as "section/id"."""
        quoted = (ref.partition(".")[0] for ref in QUOTE.findall(self.text))
        links = {f"{section}/{id}" for section, id in LINK.findall(self.text)}
        return links | {ref if "/" in ref else f"numbers/{ref}" for ref in quoted}


@dataclass(frozen=True, slots=True)
class NumberQuote:
    text: str
    source: tuple[str, str] | None = None  # the section and id; None for an option
    is_house_rule: bool = False


@cache
def topics(on: tuple[str, ...] = ()) -> Mapping[str, Topic]:
    """In reading order, with a chapter for each of these modules."""
    if on:
        chapters = {modules()[id].name: _pages_of(modules()[id]) for id in on}
    else:
        texts = {title: files(__package__).joinpath(f"{name}.toml") for name, title in CHAPTERS.items()}
        chapters = {title: tomllib.loads(file.read_text(encoding="utf-8")) for title, file in texts.items()}
    own = {id: Topic(id=id, chapter=title, **data) for title, pages in chapters.items() for id, data in pages.items()}
    return {**topics(), **own} if on else own


def _pages_of(module: Module) -> dict[str, Any]:
    """Its `rules/topics.py` may add to the written pages, with tables made from its catalogue."""
    written, part = module.catalogue.get("topics", {}), module.part("rules.topics")
    return dict(part.pages(written)) if part else written


def quote(ref: str, rulebook: Rulebook) -> NumberQuote:
    """What stands between a pair of braces, under these rules."""
    head, *path = ref.split(".")
    options = rulebook.options
    if head == "option":
        value = getattr(options, path[0])
        return NumberQuote(("on" if value else "off") if isinstance(value, bool) else str(value))
    where = {"groove": f"grooves/{options.groove}", "level": f"levels/{options.starting_level}"}.get(head, head)
    section, _, id = where.rpartition("/")
    section = section or "numbers"
    ours, book = (_value(rules.whole(section).get(id), path or ["value"]) for rules in (rulebook, core_rulebook()))
    absent = "none" if "holds" in path else "0"
    return NumberQuote(absent if ours is None else str(ours), (section, id), ours != book)


def _value(entry: Entry | None, path: list[str]) -> Any:
    data: Any = entry and unfold(entry)
    return reduce(lambda table, key: table and table.get(key), path, data)
