"""An entry laid out flat, one field for each thing in it that a GM can set.

The list comes from the schema, so a new section or field is shown in the reference and offered in the editor unasked.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel

from . import labels
from .animations import animation_choices
from .book import Rulebook
from .effects import FighterEffect, MoveEffect
from .formula import Formula
from .schema import Change, ComboRules, Entry, Fits, Focus, Groove, Maneuver, Origin, Trait, Upgrade, Weapon

Path = tuple[str, ...]
Choices = tuple[tuple[str, str], ...]
FieldKind = Literal["number", "formula", "text", "lines", "switch", "choice", "choices"]

WORDS, NUMBERS, EFFECTS, FITS, FOCI, ROOM = "Words", "Numbers", "Effects", "What it fits", "Super foci", "Combo sizes"
ON_STAGE = "On the stage"
_SIMPLE: dict[Any, FieldKind] = {int: "number", bool: "switch", Formula: "formula", str: "text"}
_NEVER_SET = ("id", "aliases", "weapon_name", "option", "origin", "origins", "kind", "least")
_COSTS = ("ap", "ki", "super")
_USUAL = {  # the fields that mean something to each kind of maneuver
    "attack": (*_COSTS, "av", "damage", "move", "range", "type", "posture", "technique"),
    "defense": (*_COSTS, "av", "damage", "move", "technique"),
    "movement": (*_COSTS, "move", "posture", "technique"),
    "action": (*_COSTS, "av", "move", "technique"),
    "combo": ("ki", "super"),
    "enhanced": ("least_super_limit",),
}
_NEEDED = {"attack": ("av", "damage"), "defense": ("av",), "movement": ("move",)}
_COMBO_SIZES = range(1, 9)
_FOCUS_SLOTS = 4


@dataclass(frozen=True, slots=True)
class Field:
    path: Path
    label: str
    kind: FieldKind
    group: str = NUMBERS
    choices: Choices = ()
    refers_to: str = ""  # the section that its choices come from
    optional: bool = False
    sparse: bool = False  # a row of a table such as `effects`: at nothing, the row is left out
    effect: MoveEffect | FighterEffect | None = None

    @property
    def name(self) -> str:
        return "__".join(self.path)

    @property
    def is_a_rule(self) -> bool:
        """As against words, looks, and what the entry is or fits."""
        is_a_fit = self.group.lower().endswith(FITS.lower())
        return self.name != "tier" and self.group not in (WORDS, ON_STAGE) and not is_a_fit

    def read(self, data: Any) -> Any:
        for step in self.path:
            data = data.get(step) if isinstance(data, dict) else None
        if self.sparse and self.kind == "switch":
            return data not in (None, 0, "0")
        return data

    def origin_in(self, entry: Entry) -> Origin:
        names = (*reversed(self.path), ".".join(self.path))
        return next((entry.origins[name] for name in names if name in entry.origins), entry.origin)

    def write(self, data: dict[str, Any], value: Any) -> None:
        *parents, last = self.path
        for step in parents:
            data = data[step]
        if self.kind == "choices":  # what stays keeps its place, so that no change is seen where there is none
            value = [id for id in data[last] if id in value] + [id for id in value if id not in data[last]]
        if self.sparse and value in (None, "", "0", 0):
            data.pop(last, None)
        elif self.sparse and self.kind == "switch":
            data.setdefault(last, 1)
        else:
            data[last] = None if value == "" and self.kind != "text" else value


def unfold(entry: Entry) -> dict[str, Any]:
    """The entry as nested tables only, which is what a field's path walks."""
    data = entry.model_dump(mode="json", exclude={"origin", "origins"})
    if "changes" in data:
        data["changes"] = {str(index): change for index, change in enumerate(data["changes"])}
    if isinstance(entry, Groove):
        data["foci"] = {"own": entry.foci is None} | {str(slot): id for slot, id in enumerate(entry.foci or ())}
    return data


def fold(data: Mapping[str, Any]) -> dict[str, Any]:
    """Back from `unfold` to what the schema reads."""
    folded = dict(data)
    if "changes" in data:
        folded["changes"] = list(data["changes"].values())
    if "foci" in data:
        slots = sorted((int(slot), id) for slot, id in data["foci"].items() if slot != "own")
        folded["foci"] = None if data["foci"]["own"] else [id for _, id in slots]
    return folded


def fields_of(entry: Entry, rulebook: Rulebook) -> list[Field]:
    found = list(_plain(type(entry), (), "How it is used" if isinstance(entry, Upgrade) else NUMBERS, rulebook))
    if isinstance(entry, Maneuver):
        found = _of_maneuver(entry, found, rulebook)
    elif isinstance(entry, Trait | Focus):
        found = [field for field in found if getattr(entry, field.name) or _suits_trait(entry, field.name)]
        found += _effects(("effects",), EFFECTS, labels.fighter_effects(entry), entry.effects, "number")
    elif isinstance(entry, Groove):
        found = [field for field in found if field.name != "foci"] + list(_of_groove(entry, rulebook))
    if isinstance(entry, Maneuver | Weapon) and (choices := animation_choices(getattr(entry, "kind", "attack"))):
        found.append(Field(("animation",), "Animation", "choice", ON_STAGE, choices, optional=True))
    changes = getattr(entry, "changes", ())
    for index, change in enumerate(changes):
        found += _of_change(change, index, f"Case {index + 1}: " if len(changes) > 1 else "", rulebook)
    return [_narrowed(field, entry, rulebook) if field.refers_to else field for field in found]


def _plain(model: type[BaseModel], parent: Path, group: str, rulebook: Rulebook) -> Iterator[Field]:
    """The model's fields that are one input each."""
    for name, info in model.model_fields.items():
        annotation: Any = info.annotation
        optional = NoneType in get_args(annotation)
        annotation = _bare(get_args(annotation)[0] if optional else annotation)
        many = get_origin(annotation) is tuple
        item = _bare(get_args(annotation)[0]) if many else annotation
        field = Field((*parent, name), labels.label(name), "text", group, optional=optional or many or name == "asks")
        if name in _NEVER_SET or name == "animation":
            continue
        if section := labels.REFERS_TO.get(name):
            choices = _choices(rulebook.section(section).values())
            yield replace(field, kind="choices" if many else "choice", choices=choices, refers_to=section)
        elif get_origin(item) is Literal:
            choices = tuple((value, labels.word(value)) for value in get_args(item))
            yield replace(field, kind="choices" if many else "choice", choices=choices)
        elif item is str:
            yield replace(field, kind="lines" if many else "text", group=WORDS)
        elif item in _SIMPLE and not many:
            yield replace(field, kind=_SIMPLE[item])


def _bare(annotation: Any) -> Any:
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation


def _choices(entries: Iterable[Entry]) -> Choices:
    return tuple((entry.id, entry.name) for entry in entries)


def _narrowed(field: Field, entry: Entry, rulebook: Rulebook) -> Field:
    """Leave out of a list of choices what could never be right there."""
    unfit = {entry.id} if field.name == "excludes" else set()
    if field.name == "maneuvers" and isinstance(entry, Groove):
        unfit = {id for id, it in rulebook.maneuvers.items() if it.tier == "basic" or _needs_choices(it)}
        unfit -= set(entry.maneuvers)
    return replace(field, choices=tuple(choice for choice in field.choices if choice[0] not in unfit))


def _needs_choices(maneuver: Maneuver) -> bool:
    return maneuver.kind in ("combo", "enhanced")


def _suits_trait(entry: Trait | Focus, name: str) -> bool:
    return name not in ("complications", "aids") or getattr(entry, "kind", "") == "hook"


def _effects(
    parent: Path, group: str, offered: Iterable[Any], held: Mapping[Any, Any], amount: FieldKind
) -> Iterator[Field]:
    for effect in dict.fromkeys((*held, *offered)):
        kind: FieldKind = amount if effect.counts or str(held.get(effect, 1)) != "1" else "switch"
        label = labels.effect_label(effect)
        yield Field((*parent, effect.value), label, kind, group, optional=True, sparse=True, effect=effect)


def _of_maneuver(entry: Maneuver, plain: list[Field], rulebook: Rulebook) -> list[Field]:
    order = dict.fromkeys(("name", "summary", "tier", *_USUAL.get(entry.kind, ())))
    order |= {f.name: None for f in plain if getattr(entry, f.name) != Maneuver.model_fields[f.name].default}
    by_name = {field.name: field for field in plain}
    needed = _NEEDED.get(entry.kind, ())
    found = [replace(by_name[name], optional=False) if name in needed else by_name[name] for name in order]
    found += _effects(("effects",), EFFECTS, labels.move_effects(entry.kind), entry.effects, "formula")
    if entry.combo:
        found += _plain(ComboRules, ("combo",), NUMBERS, rulebook)
        found += (
            Field(("combo", "holds", str(ap)), f"Room at {ap} AP", "number", ROOM, optional=True, sparse=True)
            for ap in sorted({*entry.combo.holds, *_COMBO_SIZES})
        )
    return found


def _of_change(change: Change, index: int, case: str, rulebook: Rulebook) -> Iterator[Field]:
    def titled(title: str) -> str:
        return f"{case}{title.lower()}" if case else title

    parent = ("changes", str(index))
    for field in _plain(Change, parent, titled("What it adds"), rulebook):
        yield replace(field, label=labels.CHANGE_LABELS.get(field.path[-1], field.label))
    yield from _effects((*parent, "effects"), titled(EFFECTS), labels.move_effects("attack"), change.effects, "number")
    yield from _plain(Fits, (*parent, "fits"), titled(FITS), rulebook)


def _of_groove(groove: Groove, rulebook: Rulebook) -> Iterator[Field]:
    yield Field(("foci", "own"), "Players choose their own foci", "switch", FOCI)
    foci = _choices(rulebook.foci.values())
    for slot in range(max(_FOCUS_SLOTS, len(groove.foci or ()))):
        yield Field(("foci", str(slot)), f"Focus {slot + 1}", "choice", FOCI, foci, "foci", optional=True, sparse=True)
    picks = [it for it in rulebook.maneuvers.values() if _needs_choices(it) or it.id in groove.free_maneuvers]
    tables: tuple[tuple[str, str, Iterable[Entry]], ...] = (
        ("free_maneuvers", "Free picks of a maneuver", picks),
        ("free_upgrades", "Free upgrades", rulebook.upgrades.values()),
    )
    for table, group, entries in tables:
        for entry in entries:
            yield Field((table, entry.id), entry.name, "number", group, optional=True, sparse=True)
