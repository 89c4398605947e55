"""Merging imported homebrew with a campaign's own, where the two share an id or a name."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from .book import Rulebook, references
from .homebrew import digest, new_id, unused_id
from .house import HouseRules, in_the_book
from .schema import Entry

Fields = Mapping[str, tuple[str, ...]]  # by a field's name, the sections whose ids it holds

MOVES = ("maneuvers", "weapons")  # a fighter has them in one list, so they share their ids and names
_LONGEST_STEM = 49  # of an id, with room for a digest and a number
_LONGEST_NAME = 55  # with room for a number
_IN_AN_ENTRY: Fields = {
    "foci": ("foci",),
    "weapon": ("weapons",),
    **dict.fromkeys(("traits", "excludes"), ("traits",)),
    **dict.fromkeys(("maneuvers", "free_maneuvers", "ids", "not_ids"), ("maneuvers",)),
    **dict.fromkeys(("free_upgrades", "banned_upgrades"), ("upgrades",)),
}


@dataclass(frozen=True, slots=True)
class HomebrewClash:
    """Two entries that have one id or one name, and differ."""

    ref: str  # of theirs
    theirs: Entry
    ours: Entry

    @property
    def shares_name(self) -> bool:
        return self.theirs.name.casefold() == self.ours.name.casefold()


@dataclass(frozen=True, slots=True)
class Fitted:
    house: HouseRules  # theirs, under the ids and names that they are to have here
    new_ids: Mapping[str, str]  # by the "section/id" that they came with
    clashes: tuple[HomebrewClash, ...]


def fit_in(
    house: HouseRules,
    *,
    theirs: Rulebook,
    ours: Rulebook,
    keep_both: Callable[[HomebrewClash], bool] = lambda clash: True,
) -> Fitted:
    """`theirs` is `house` as loaded. An entry that is kept beside one of ours gets an id that follows from its content.

    So bringing the same rules a second time finds the copy of the first time, and makes no other.
    """
    brought = house.refs
    entries = {ref: entry for ref, entry in _homebrew(theirs) if ref in brought}
    own = dict(_homebrew(ours))
    mentions: dict[str, set[str]] = {ref: set() for ref in entries}
    for source, section, ids in references(theirs):
        if source in entries:
            mentions[source].update(entries.keys() & {f"{section}/{id}" for id in ids})
    stems = {ref: _own_id(entry, [entries[each] for each in sorted(mentions[ref])]) for ref, entry in entries.items()}
    pairs = dict(_counterparts(entries, own))
    differing = [
        HomebrewClash(ref, entries[ref], other) for ref, other in pairs.items() if not _same(entries[ref], other)
    ]
    clashes = tuple(clash for clash in differing if _beside(clash.ref, stems[clash.ref]) not in own)
    apart = {clash.ref for clash in differing} - {clash.ref for clash in clashes if not keep_both(clash)}
    # An entry that is the same as ours in all but what it mentions has to be kept apart too.
    alike = pairs.keys() - {clash.ref for clash in differing}
    while more := {ref for ref in alike - apart if mentions[ref] & apart}:
        apart |= more

    new_ids = {ref: other.id for ref, other in pairs.items() if ref not in apart and other.id != entries[ref].id}
    names, taken = {}, {entry.id for entry in entries.values()}
    for ref in sorted(apart):
        id = new_ids[ref] = unused_id(stems[ref], taken)
        taken.add(id)
        kept = own.get(_beside(ref, id))
        names[ref] = kept.name if kept else _unused_name(ref, entries[ref].name, ours)
    return Fitted(_renamed(house, new_ids, names), new_ids, clashes)


def with_new_ids(data: Any, new_ids: Mapping[str, str], fields: Fields, sections: tuple[str, ...] = ()) -> Any:
    """JSON with the ids changed. What is inside a field has that field's sections, unless it has its own."""
    if isinstance(data, str):
        return next((new_ids[ref] for section in sections if (ref := f"{section}/{data}") in new_ids), data)
    if isinstance(data, list):
        return [with_new_ids(item, new_ids, fields, sections) for item in data]
    if not isinstance(data, dict):
        return data
    return {
        key if key in fields else with_new_ids(key, new_ids, fields, sections): with_new_ids(
            value, new_ids, fields, fields.get(key, sections)
        )
        for key, value in data.items()
    }


def _homebrew(rulebook: Rulebook) -> Iterator[tuple[str, Entry]]:
    for section, ids in rulebook.house_entries.items():
        entries = rulebook.whole(section)
        yield from ((f"{section}/{id}", entries[id]) for id in ids if not in_the_book(section, id))


def _sections_with(ref: str) -> tuple[str, ...]:
    section = ref.partition("/")[0]
    return MOVES if section in MOVES else (section,)


def _beside(ref: str, id: str) -> str:
    """The ref of another id in the same section."""
    return f"{ref.partition('/')[0]}/{id}"


def _counterparts(theirs: Mapping[str, Entry], ours: Mapping[str, Entry]) -> Iterator[tuple[str, Entry]]:
    """For each of theirs, ours of the same id, or else of the same name. None of ours is paired twice."""
    by_id = {(_sections_with(ref), entry.id): entry for ref, entry in ours.items()}
    unpaired = {}
    for ref, entry in theirs.items():
        if other := by_id.pop((_sections_with(ref), entry.id), None):
            yield ref, other
        else:
            unpaired[ref] = entry
    by_name = {(sections, entry.name.casefold()): entry for (sections, _), entry in by_id.items()}
    for ref, entry in unpaired.items():
        if other := by_name.pop((_sections_with(ref), entry.name.casefold()), None):
            yield ref, other


def _same(one: Entry, other: Entry) -> bool:
    return one.model_copy(update={"id": other.id}) == other


def _own_id(entry: Entry, mentioned: list[Entry]) -> str:
    dumps = [each.model_dump(mode="json", exclude_defaults=True) for each in (entry, *mentioned)]
    return f"{new_id(entry.name, ())[:_LONGEST_STEM].rstrip('-')}-{digest(json.dumps(dumps, sort_keys=True))}"


def _unused_name(ref: str, name: str, rulebook: Rulebook) -> str:
    taken = {entry.name.casefold() for section in _sections_with(ref) for entry in rulebook.whole(section).values()}
    numbered = (f"{name[:_LONGEST_NAME]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in numbered if each.casefold() not in taken)


def _renamed(house: HouseRules, new_ids: Mapping[str, str], names: Mapping[str, str]) -> HouseRules:
    entries: dict[str, dict[str, Any]] = {section: {} for section in house.entries}
    for section, some in house.entries.items():
        for id, data in some.items():
            ref = f"{section}/{id}"
            name = {"name": names[ref]} if ref in names else {}
            entries[section][new_ids.get(ref, id)] = with_new_ids(data, new_ids, _IN_AN_ENTRY) | name
    banned, secret = (
        tuple(_beside(ref, new_ids[ref]) if ref in new_ids else ref for ref in refs)
        for refs in (house.banned, house.secret)
    )
    return HouseRules(entries=entries, banned=banned, secret=secret)
