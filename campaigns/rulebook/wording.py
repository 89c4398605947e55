"""Entries in words: a field's value, and an entry's numbers in one line."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from .book import Rulebook
from .effects import FighterEffect, MoveEffect
from .fields import Field, unfold
from .labels import sentence, word
from .schema import Change, Derived, Entry, Fits, Focus, Groove, Level, Maneuver, Number, Trait, Upgrade, Weapon

NOTHING = "none"
_ADDED = {"ap": "AP", "av": "AV", "damage": "damage", "move": "Move", "ki": "Ki", "super": "Super", "holds": "room"}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def listed(names: Iterable[str], joint: str = "and") -> str:
    *most, last = list(names) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def effect_words(effect: MoveEffect | FighterEffect, amount: object) -> str:
    return effect.describe(signed(amount) if isinstance(amount, int) and effect.phrase.startswith("{} to ") else amount)


def full_label(field: Field) -> str:
    case, colon, _ = field.group.partition(":")
    if colon:
        return f"{field.label} ({case.lower()})"
    return sentence(f"free {field.label}") if field.path[0].startswith("free_") else field.label


def value_words(field: Field, value: Any) -> str:
    if field.kind == "switch":
        return "yes" if value else "no"
    if value in (None, "", []):
        return NOTHING
    names = dict(field.choices)
    if isinstance(value, list):
        return ("; " if field.kind == "lines" else ", ").join(names.get(item, str(item)) for item in value)
    if field.kind == "number":
        is_added = field.path[0] == "changes" and field.path[-1] in _ADDED
        return signed(value) if value < 0 or (value and is_added) else str(value)
    return names.get(value, str(value))


def book_words(field: Field, book: Entry) -> str:
    """What the catalogue has in this field, to set beside a house rule."""
    ours = " (our ruling)" if field.origin_in(book) == "ruling" else ""
    return f"Book: {value_words(field, field.read(unfold(book)))}{ours}"


def fits_words(fits: Fits, rulebook: Rulebook) -> str:
    """What passes the test: "special attacks and combos, but not Ki Blast"."""

    def names(ids: Iterable[str]) -> Iterator[str]:
        return (rulebook.maneuvers[id].name for id in ids)

    kinds = listed(f"{word(kind).lower()}s" for kind in fits.kinds) or "maneuvers"
    types = listed(("Ki" if type == "ki" else type for type in fits.types), "or")
    text = listed(names(fits.ids)) or " ".join(filter(None, (listed(fits.tiers, "or"), types, kinds)))
    if fits.adds:
        text += f" that add {fits.adds.title()} to damage"
    return f"{text}, but not {listed(names(fits.not_ids), 'or')}" if fits.not_ids else text


def change_words(change: Change) -> list[str]:
    return [
        *_added(change),
        *([change.posture] if change.posture else []),
        *([f"reach {change.reach}"] if change.reach is not None else []),
        *_effects(change.effects),
    ]


def _added(source: Change | Weapon) -> list[str]:
    return [f"{signed(amount)} {label}" for name, label in _ADDED.items() if (amount := getattr(source, name, 0))]


def _effects(effects: Mapping[Any, Any]) -> list[str]:
    return [effect_words(effect, amount) for effect, amount in effects.items() if str(amount) != "0"]


def gist(entry: Entry) -> list[str]:
    """The entry's numbers and effects in a few words each, for a list."""
    if isinstance(entry, Maneuver | Upgrade) and entry.changes:
        return change_words(entry.changes[-1])
    match entry:
        case Maneuver():
            return _maneuver_gist(entry)
        case Weapon():
            return [f"Strength {entry.least_strength}", *_added(entry), f"reach {entry.reach}"]
        case Trait():
            return [*([f"{signed(entry.bonus)} on checks"] if entry.bonus else []), *_effects(entry.effects)]
        case Focus():
            return _effects(entry.effects)
        case Groove():
            return [f"Super Limit {entry.super_limit}", f"{entry.ap_gain} AP a round"]
        case Level():
            return [f"level {entry.id}", f"{entry.attribute_points} attribute points", f"ranks to {entry.rank_cap}"]
        case Derived():
            return [f"({entry.formula}) ÷ {entry.divisor}" if entry.divisor > 1 else str(entry.formula)]
        case Number():
            return [str(entry.value)]
    return [f"{name.title()} {value}" for name, value in entry if type(value) is int]


def _maneuver_gist(entry: Maneuver) -> list[str]:
    ap = f"{min(entry.combo.holds)}–{max(entry.combo.holds)}" if entry.combo else entry.ap
    words = (
        f"{ap} AP",
        entry.ki and f"{entry.ki} Ki",
        entry.super and f"{entry.super} Super",
        entry.damage and f"damage {entry.damage}",
        entry.type != "strike" and ("Ki attack" if entry.type == "ki" else entry.type),
        entry.posture != "standing" and entry.posture,
        entry.range and f"range {entry.range}",
    )
    return [*(text for text in words if isinstance(text, str)), *_effects(entry.effects)]
