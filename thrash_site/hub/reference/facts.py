"""What an entry's page says: each value with its origin, and how the entry goes with others."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from campaigns.rulebook import ATTRIBUTES, MoveEffect, Rulebook, core_rulebook
from campaigns.rulebook.book import references
from campaigns.rulebook.departures import COMBO_CAPS
from campaigns.rulebook.fields import Field, fields_of, unfold
from campaigns.rulebook.labels import sentence
from campaigns.rulebook.schema import Change, Entry, Maneuver, Origin, Trait, Upgrade
from campaigns.rulebook.topics import topics
from campaigns.rulebook.wording import book_words, effect_words, fits_words, value_words
from characters.rules import Move
from characters.rules.ready import StyleGuide, style_guides

from .sections import STYLES, TOPICS, ReferenceRow, rows

_TOPICS: dict[str, str] = {  # where a field or an effect is explained
    "ap": "action-points",
    "av": "action-value",
    "damage": "damage",
    "super": "super",
    "super_limit": "super",
    "move": "floor",
    "range": "floor",
    "posture": "counters",
    "bonus": "checks",
    MoveEffect.KNOCK_DOWN: "knock-down",
    MoveEffect.KNOCK_BACK: "knock-back",
    MoveEffect.HOLD: "holds",
    MoveEffect.STRIKES: "several-hits",
    MoveEffect.JUMP: "airborne",
    MoveEffect.OFF_A_JUMP: "airborne",
    **dict.fromkeys((MoveEffect.BLOCK, MoveEffect.DODGE, MoveEffect.RESETS_DEFENSE), "defense"),
    **{effect: "counters" for effect in MoveEffect if effect.startswith("counter")},
}
_SAID_AT_ZERO = ("ap", "value", "super_limit", "adjustment", "supers", "specials", "toughness")


@dataclass(frozen=True, slots=True)
class Fact:
    label: str
    value: str
    origin: Origin | Literal["departure"]
    topic: str = ""
    links: tuple[ReferenceRow, ...] = ()  # the value, where it is other entries
    book_value: str = ""  # of a house rule


def facts_of(section: str, entry: Entry, rulebook: Rulebook) -> dict[str, list[Fact]]:
    """Under their headings. What the entry does not have is left out, unless the book's does."""
    book = core_rulebook().whole(section).get(entry.id)
    fields = {field.path: field for each in (entry, book or entry) for field in fields_of(each, rulebook)}
    ours, theirs = unfold(entry), unfold(book or entry)
    found: dict[str, list[Fact]] = {}
    for field in fields.values():
        value, book_value = field.read(ours), field.read(theirs)
        is_said = value or book_value or (value == 0 and field.name in _SAID_AT_ZERO)
        if is_said and field.is_a_rule:
            fact = _fact(field, value, book_value, book, rulebook)
            if field.path[-1] in COMBO_CAPS and fact.origin == "ruling":
                fact = _combo_cap(fact, rulebook)
            found.setdefault(field.group, []).append(fact)
    return found


def _combo_cap(fact: Fact, rulebook: Rulebook) -> Fact:
    if rulebook.options.uncapped_combos:
        return replace(fact, value="no limit", origin="book", topic="departures")
    return replace(fact, origin="departure", topic="departures")


def _fact(field: Field, value: Any, book_value: Any, book: Entry | None, rulebook: Rulebook) -> Fact:
    origin = field.origin_in(book) if book and value == book_value else "house"
    was = book_words(field, book) if book and value != book_value else ""
    topic = _TOPICS.get(field.path[-1], "")
    if field.effect and value:
        return Fact(sentence(effect_words(field.effect, value)), "", origin, topic, book_value=was)
    ids = value if isinstance(value, list) else [value] if value else []
    links = tuple(rows(rulebook, field.refers_to, ids)) if field.refers_to else ()
    return Fact(field.label, value_words(field, value), origin, topic, links, was)


def fit_notes(entry: Entry, rulebook: Rulebook) -> list[str]:
    changes: tuple[Change, ...] = getattr(entry, "changes", ())
    if len(changes) == 1:
        return [f"For {fits_words(changes[0].fits, rulebook)}."]
    return [f"Case {n} is for {fits_words(change.fits, rulebook)}." for n, change in enumerate(changes, start=1)]


def prompts(entry: Entry) -> Iterator[tuple[str, tuple[str, ...]]]:
    titles = {
        "complications": "Trouble it may bring",
        "aids": "Help it may give",
        "disadvantages": "How it may cost you",
    }
    return ((title, lines) for name, title in titles.items() if (lines := getattr(entry, name, ())))


def relations(section: str, entry: Entry, rulebook: Rulebook) -> dict[str, list[ReferenceRow]]:
    ref, pages = f"{section}/{entry.id}", topics(rulebook.options.modules)
    mentioned_by = [by for by, where, ids in references(rulebook) if where == section and entry.id in ids]
    grooves = (id for id, groove in rulebook.grooves.items() if f"grooves/{id}" in mentioned_by)
    found = dict(_fitting(entry, rulebook)) | {
        "Ruled out by": rows(rulebook, "traits", _excluders(entry, rulebook)),
        "Grooves with a say in it": rows(rulebook, "grooves", grooves),
        "Styles that favour it": rows(
            rulebook, STYLES, (guide.id for guide in style_guides() if entry.id in getattr(guide, section, ()))
        ),
        "Explained in": rows(rulebook, TOPICS, (id for id, topic in pages.items() if ref in topic.mentions)),
    }
    return {title: some for title, some in found.items() if some}


def _excluders(entry: Entry, rulebook: Rulebook) -> list[str]:
    return [id for id, other in rulebook.traits.items() if isinstance(entry, Trait) and entry.id in other.excludes]


def _fitting(entry: Entry, rulebook: Rulebook) -> Iterator[tuple[str, list[ReferenceRow]]]:
    maneuvers = rulebook.maneuvers
    if isinstance(entry, Maneuver | Upgrade) and entry.changes:
        fitted = (id for id, it in maneuvers.items() if not it.changes and _outline(it).first_fitting(entry.changes))
        yield "Fits", rows(rulebook, "maneuvers", fitted)
    elif isinstance(entry, Maneuver):
        fits = _outline(entry).first_fitting
        upgrades = (id for id, upgrade in rulebook.upgrades.items() if fits(upgrade.changes))
        yield "Upgrades that fit", rows(rulebook, "upgrades", upgrades)
        builders = (id for id, it in maneuvers.items() if fits(it.changes))
        yield "Templates and supers that fit", rows(rulebook, "maneuvers", builders)


def _outline(entry: Maneuver) -> Move:
    """Enough of a move to ask what fits it. A combo is taken to open with a plain blow."""
    names = entry.damage.names if entry.damage else ("strength",)
    feeds = next((name for name in names if name in ATTRIBUTES), None)
    return Move(entry.id, entry.id, entry.name, entry.name, entry.tier, entry.kind, type=entry.type, feeds=feeds)


def advice(guide: StyleGuide, rulebook: Rulebook) -> dict[str, list[ReferenceRow]]:
    sections = ("attributes", "techniques", "weapons", "maneuvers")
    return {section.title(): rows(rulebook, section, ids) for section in sections if (ids := getattr(guide, section))}
