"""House rules: one table's changes to the catalogue, its homebrew and its bans, in the catalogue's own schema."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal, Self

from pydantic import Field, JsonValue, SerializerFunctionWrapHandler, model_serializer

from .book import SECTIONS, CatalogueError, Rulebook, assemble, core_rulebook, read_entry, references
from .options import Options
from .schema import Entry, Frozen

# The sheet and the engine know the other sections' entries by name, so those can be changed but not added to.
OPEN_SECTIONS = ("maneuvers", "upgrades", "weapons", "traits", "grooves", "motivations", "foci")
MOST_ENTRIES = 500
MOST_BYTES = 300_000  # so that an exported pack, with its indentation, is small enough to be read back
_FIXED_FIELDS = ("id", "kind", "tier", "origin", "origins", "least")
_NOT_STORED = {"id", "origin", "origins"}


class HouseRules(Frozen):
    """An entry with an id from the catalogue holds only what changes. Any other is homebrew, and is whole."""

    format: Literal["thrash-rules/1"] = "thrash-rules/1"
    entries: dict[str, dict[str, dict[str, JsonValue]]] = {}
    banned: tuple[str, ...] = Field(default=(), max_length=2 * MOST_ENTRIES)  # each as "section/id"
    secret: tuple[str, ...] = Field(default=(), max_length=2 * MOST_ENTRIES)  # homebrew that only the GM knows of

    @model_serializer(mode="wrap")
    def _with_secrets_if_any(self, write: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """A file with no secrets stays readable by a release that has none."""
        return {name: value for name, value in write(self).items() if value or name != "secret"}

    @classmethod
    def of(cls, rulebook: Rulebook) -> Self:
        """The rulebook's entries and bans. Nothing is marked secret."""
        return cls(entries=dict(rulebook.house_entries), banned=tuple(sorted(rulebook.banned)))

    def apply(self, options: Options | None = None) -> Rulebook:
        """The rulebook under these house rules. Raises CatalogueError, naming the entry, if one is broken."""
        rulebook = _apply(self.model_dump_json()) if self.entries or self.banned or self.secret else core_rulebook()
        return rulebook.with_options(options) if options else rulebook

    @property
    def refs(self) -> set[str]:
        """Every entry, as "section/id"."""
        return {f"{section}/{id}" for section, entries in self.entries.items() for id in entries}

    def public(self) -> Self:
        """The rules that players may know: those of a table that never had the secret homebrew."""
        if not self.secret:
            return self
        banned = tuple(ref for ref in self.banned if ref not in self.secret)
        return self._keeping(self.refs.difference(self.secret)).model_copy(update={"banned": banned})

    def with_secrets(self, refs: Iterable[str]) -> Self:
        """These rules with just this homebrew secret. What is not homebrew here is passed over."""
        return self.model_copy(update={"secret": tuple(sorted(self.homebrew().refs.intersection(refs)))})

    def revealing(self, refs: Iterable[str]) -> Self:
        """These rules with the entries made public, and with them those that they mention."""
        return self.with_secrets(set(self.secret) - self.only(refs).refs)

    def only(self, refs: Iterable[str]) -> Self:
        """Just these entries ("section/id") and those that they mention, with no bans."""
        wanted = set(refs)
        mentions = [(by, f"{section}/{id}") for by, section, ids in references(self.apply()) for id in ids]
        while more := {ref for by, ref in mentions if by in wanted} - wanted:
            wanted |= more
        return self._keeping(wanted)

    def homebrew(self) -> Self:
        """Only the entries that the book does not have."""
        return self._keeping({ref for ref in self.refs if not in_the_book(*ref.split("/", 1))})

    def _keeping(self, refs: set[str]) -> Self:
        kept = {
            section: {id: data for id, data in entries.items() if f"{section}/{id}" in refs}
            for section, entries in self.entries.items()
        }
        secret = tuple(ref for ref in self.secret if ref in refs)
        return type(self)(entries={section: entries for section, entries in kept.items() if entries}, secret=secret)

    def with_entry(self, section: str, entry: Entry) -> Self:
        """These rules with the entry as given. Of one from the book only the differences are kept, if any."""
        if in_the_book(section, entry.id):
            pair = (core_rulebook().whole(section)[entry.id], entry)
            data = _patch(*(each.model_dump(mode="json", exclude=_NOT_STORED) for each in pair))
        else:
            data = entry.model_dump(mode="json", exclude=_NOT_STORED, exclude_defaults=True)
        return self._with_data(section, entry.id, data)

    def without(self, section: str, id: str) -> Self:
        """An entry from the book goes back to the book's numbers. Homebrew is gone, and its ban with it."""
        rules = self._with_data(section, id, {}).with_secrets(self.secret)
        return rules if in_the_book(section, id) else rules.with_ban(section, id, banned=False)

    def with_ban(self, section: str, id: str, *, banned: bool) -> Self:
        ref = {f"{section}/{id}"}
        refs = set(self.banned) | ref if banned else set(self.banned) - ref
        return self.model_copy(update={"banned": tuple(sorted(refs))})

    def tidied(self) -> Self:
        """The same rules, spelt as the editor would store them. Raises CatalogueError if they are broken."""
        rulebook, tidy = self.apply(), type(self)(banned=tuple(sorted(set(self.banned))))
        for section, entries in self.entries.items():
            loaded = rulebook.whole(section)
            for id in entries:
                tidy = tidy.with_entry(section, loaded[id])
        return tidy.with_secrets(self.secret)

    def _with_data(self, section: str, id: str, data: dict[str, JsonValue]) -> Self:
        entries = {key: value for key, value in (self.entries.get(section, {}) | {id: data}).items() if value}
        sections = {name: kept for name, kept in (self.entries | {section: entries}).items() if kept}
        return self.model_copy(update={"entries": sections})

    def __or__(self, other: "HouseRules") -> Self:
        """Both sets of rules. Where they have the same entry, the other's stands. The secrets of both stay."""
        entries = {
            section: self.entries.get(section, {}) | other.entries.get(section, {})
            for section in self.entries | other.entries
        }
        banned, secret = tuple(dict.fromkeys((*self.banned, *other.banned))), sorted({*self.secret, *other.secret})
        return type(self)(entries=entries, banned=banned, secret=tuple(secret))


def in_the_book(section: str, id: str) -> bool:
    return section in SECTIONS and id in core_rulebook().whole(section)


@lru_cache(maxsize=128)
def _apply(house_json: str) -> Rulebook:
    if len(house_json.encode()) > MOST_BYTES:
        raise CatalogueError(f"house rules may take up at most {MOST_BYTES // 1000} KB")
    house = json.loads(house_json)
    if sum(map(len, house["entries"].values())) > MOST_ENTRIES:
        raise CatalogueError(f"house rules may change or add at most {MOST_ENTRIES} entries")
    sections = {name: core_rulebook().whole(name) for name in SECTIONS}
    for section, entries in house["entries"].items():
        if section not in sections:
            raise CatalogueError(f"the catalogue has no section “{section}”")
        for id, data in entries.items():
            if original := sections[section].get(id):
                sections[section][id] = _changed(section, original, data)
            elif section in OPEN_SECTIONS:
                sections[section][id] = read_entry(section, id, data | {"origin": "house", "origins": {}})
            else:
                raise CatalogueError(f"{section}/{id}: there is no such entry, and none can be added there")
    for ref in house["banned"]:
        section, _, id = ref.partition("/")
        if id not in sections.get(section, ()):
            raise CatalogueError(f"{ref}: is banned, but there is no such entry")
    secret = frozenset(house.get("secret", ()))
    rulebook = assemble(sections, banned=frozenset(house["banned"]), secret=secret, house_entries=house["entries"])
    _check_secrets(rulebook)
    return rulebook


def _check_secrets(rulebook: Rulebook) -> None:
    """The rules must hold together without their secrets, since that is how players get them."""
    for ref in sorted(rulebook.secret):
        section, _, id = ref.partition("/")
        if id not in rulebook.house_entries.get(section, ()) or in_the_book(section, id):
            raise CatalogueError(f"{ref}: is secret, but there is no such homebrew")
    for source, section, ids in references(rulebook.with_every_module()) if rulebook.secret else ():
        for ref in (f"{section}/{id}" for id in ids):
            if ref in rulebook.secret and source not in rulebook.secret:
                public, secret = rulebook.name_of(source), rulebook.name_of(ref)
                raise CatalogueError(f"players can read {public}, so it cannot name {secret}, which is secret")


def _changed(section: str, original: Entry, changes: Mapping[str, Any]) -> Entry:
    before = original.model_dump(mode="json")
    for name in _FIXED_FIELDS:
        if name in changes and changes[name] != before.get(name):
            raise CatalogueError(f"{section}/{original.id}: its {name} cannot be changed")
    entry = read_entry(section, original.id, _merged(before, changes))
    ours = dict.fromkeys(_differing(before, entry.model_dump(mode="json")), "house")
    return entry.model_copy(update={"origins": original.origins | ours})


def _merged(before: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge key by key, and null takes a key out of one. Anything else, a list too, is replaced."""
    merged = dict(before)
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(merged.get(key), dict):
            value = {name: kept for name, kept in _merged(merged[key], value).items() if kept is not None}
        merged[key] = value
    return merged


def _patch(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """The changes that `_merged` needs to turn one into the other."""
    pairs = {key: (before.get(key), after.get(key)) for key in {**before, **after}}
    return {
        key: _patch(old, new) if isinstance(old, dict) and isinstance(new, dict) else new
        for key, (old, new) in pairs.items()
        if old != new
    }


def _differing(before: Any, after: Any) -> list[str]:
    """The names of the fields and effects that differ, at any depth."""
    if isinstance(before, list) and isinstance(after, list):
        return [name for pair in zip(before, after, strict=False) for name in _differing(*pair)]
    if not (isinstance(before, dict) and isinstance(after, dict)):
        return []
    changed = [key for key in before | after if before.get(key) != after.get(key)]
    return [name for key in changed for name in (key, *_differing(before.get(key), after.get(key)))]
