"""What differs between two rulebooks, entry by entry and field by field."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .book import SECTIONS, Rulebook
from .fields import fields_of, unfold
from .schema import Entry
from .wording import full_label, value_words


@dataclass(frozen=True, slots=True)
class FieldChange:
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.label}: {self.before} → {self.after}"


@dataclass(frozen=True, slots=True)
class RuleChange:
    section: str
    entry: Entry
    what: Literal["added", "removed", "changed", "banned", "allowed", "kept secret", "revealed"]
    fields: tuple[FieldChange, ...] = ()

    @property
    def ref(self) -> str:
        return f"{self.section}/{self.entry.id}"


def field_changes(before: Entry, after: Entry, rulebook: Rulebook) -> tuple[FieldChange, ...]:
    fields = {field.path: field for entry in (before, after) for field in fields_of(entry, rulebook)}
    old, new = unfold(before), unfold(after)
    found = (
        FieldChange(full_label(field), value_words(field, field.read(old)), value_words(field, field.read(new)))
        for field in fields.values()
    )
    return tuple(change for change in found if change.before != change.after)


def rule_changes(before: Rulebook, after: Rulebook) -> Iterator[RuleChange]:
    for section in SECTIONS:
        old, new = before.whole(section), after.whole(section)
        for id, entry in (old | new).items():
            ref = f"{section}/{id}"
            if ref in after.dormant:
                continue
            if id not in new:
                yield RuleChange(section, entry, "removed")
                continue
            if id not in old:
                yield RuleChange(section, entry, "added")
            elif old[id] != entry:
                yield RuleChange(section, entry, "changed", field_changes(old[id], entry, after))
            if (ref in before.banned) != (ref in after.banned):
                yield RuleChange(section, entry, "banned" if ref in after.banned else "allowed")
            if (ref in before.secret) != (ref in after.secret):
                yield RuleChange(section, entry, "kept secret" if ref in after.secret else "revealed")
