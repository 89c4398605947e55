"""What differs between two sheets: for previews of an upgrade, a purchase, a rebuild or a house rule."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from .move import Move
from .sheet import Sheet

NOTHING = "none"
_SHEET_NUMBERS = {
    "finesse": "Finesse",
    "force": "Force",
    "precision": "Precision",
    "health": "Health",
    "ki": "Ki",
    "super_limit": "Super Limit",
    "initiative_bonus": "Initiative",
    "ap_gain": "AP each round",
    "ap_cap": "Most AP",
}
MOVE_NUMBERS = {"ap": "AP", "av": "AV", "damage": "damage", "move": "Move", "ki": "Ki", "super": "Super"}


@dataclass(frozen=True, slots=True)
class Difference:
    subject: str  # a move's name, or empty for the fighter
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.subject} {self.what}: {self.before} → {self.after}".strip()


def _differ(subject: str, what: str, before: object, after: object) -> Iterator[Difference]:
    was, now = (NOTHING if value is None or value == "" else str(value) for value in (before, after))
    if was != now:
        yield Difference(subject, what, was, now)


def move_differences(before: Move, after: Move) -> list[Difference]:
    found = [
        difference
        for field, label in MOVE_NUMBERS.items()
        for difference in _differ(after.name, label, getattr(before, field), getattr(after, field))
    ]
    lost = [note for note in before.notes if note not in after.notes]
    gained = [note for note in after.notes if note not in before.notes]
    found += _differ(after.name, "effect", ", ".join(lost), ", ".join(gained))
    found += _differ(after.name, "parts", *(", ".join(part.title for part in move.parts) for move in (before, after)))
    for field in ("av", "damage") if len(before.hits) == len(after.hits) else ():
        numbers = ("/".join(str(getattr(hit, field)) for hit in move.hits) for move in (before, after))
        found += _differ(after.name, MOVE_NUMBERS[field], *numbers) if after.parts else ()
    had = {option.id for option in before.options}
    new_options = [option.name for option in after.options if option.id not in had]
    return found + list(_differ(after.name, "may add", None, ", ".join(new_options)))


def differences(before: Sheet, after: Sheet) -> list[Difference]:
    found: list[Difference] = []
    old_ranks, new_ranks = ({**sheet.attributes, **sheet.techniques} for sheet in (before, after))
    for name in old_ranks | new_ranks:
        found += _differ("", name.title(), old_ranks.get(name, 0), new_ranks.get(name, 0))
    for field, label in _SHEET_NUMBERS.items():
        found += _differ("", label, getattr(before, field), getattr(after, field))
    found += _differ("", "Super foci", *(", ".join(map(str.title, sheet.foci)) for sheet in (before, after)))
    found += _trait_differences(before, after)
    found += _panel_differences(before, after)
    for key, move in {**before.moves, **after.moves}.items():
        if key in before.moves and key in after.moves:
            found += move_differences(before.moves[key], move) if before.moves[key] != move else ()
        else:
            found += _differ("", move.tier.title(), *(move.name if key in s.moves else None for s in (before, after)))
    return found


def _trait_differences(before: Sheet, after: Sheet) -> Iterator[Difference]:
    def ranks(sheet: Sheet) -> Counter[str]:
        return Counter(trait.id for trait in sheet.traits for _ in range(trait.ranks))

    old, new = ranks(before), ranks(after)
    for id, name in {trait.id: trait.name for trait in (*before.traits, *after.traits)}.items():
        yield from _differ(name, "ranks", old[id], new[id])
        yield from _differ(name, "bonus", before.bonus(id), after.bonus(id))
    for effect in {**before.effects, **after.effects}:
        was, now = (
            effect.describe(sheet.effect(effect)) if sheet.effect(effect) else None for sheet in (before, after)
        )
        yield from _differ("", "Effect", was, now)


def _panel_differences(before: Sheet, after: Sheet) -> Iterator[Difference]:
    old, new = (
        {(panel.title, line.name): line.value or line.text or "yes" for panel in sheet.panels for line in panel.lines}
        for sheet in (before, after)
    )
    for title, name in old | new:
        yield from _differ(f"{title}:", name, old.get((title, name)), new.get((title, name)))
