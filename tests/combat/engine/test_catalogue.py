"""Every entry that acts in a fight has a scenario, and the scenario notices each of its effects going missing."""

from dataclasses import replace

import pytest

from campaigns.rulebook import FighterEffect
from campaigns.rulebook.schema import Change, Maneuver
from combat.engine import Refused

from .dojo import RULEBOOK
from .scenarios import SCENARIOS

# These shape what may be built, or guide the GM, and do nothing in a fight.
OUTSIDE_FIGHTS = {FighterEffect.DOUBLE_FOCUS, FighterEffect.FOCUS_SLOTS, FighterEffect.SUPER_FROM_GM}
CHANGE_FIELDS = ("ap", "ki", "super", "av", "damage", "move", "posture", "reach")


def with_field(record, **fields):
    return record.model_copy(update=fields)


def without_each_effect(record):
    for effect in getattr(record, "effects", {}).keys() - OUTSIDE_FIGHTS:
        yield effect.value, with_field(record, effects={e: n for e, n in record.effects.items() if e != effect})


def without_each_change(entry):
    for index, change in enumerate(getattr(entry, "changes", ())):
        blank = Change()
        lesser = [(f, with_field(change, **{f: getattr(blank, f)})) for f in CHANGE_FIELDS if getattr(change, f)]
        for name, stripped in (*lesser, *without_each_effect(change)):
            changes = (*entry.changes[:index], stripped, *entry.changes[index + 1 :])
            yield f"{name} of change {index}", with_field(entry, changes=changes)


def without_each_trait(move):
    if move.kind == "attack":
        for field, plain in (("type", "strike"), ("posture", "standing"), ("range", None)):
            if getattr(move, field) != plain:
                yield field, with_field(move, **{field: plain})
    for field in ("part_damage", "part_move"):
        if move.combo and getattr(move.combo, field):
            yield field, with_field(move, combo=with_field(move.combo, **{field: 0}))


def strippings(entry):
    """The entry with one thing taken out, for each thing that it does. A plain maneuver loses its Move or its parts."""
    found = [*without_each_effect(entry), *without_each_change(entry)]
    if isinstance(entry, Maneuver):
        found += without_each_trait(entry)
        if not found:
            found = [
                ("parts", with_field(entry, combo=None)) if entry.combo else ("move", with_field(entry, move=None))
            ]
    return sorted(found, key=lambda pair: pair[0])


STRIPPED = {
    f"{section}/{id}": stripped
    for section in ("maneuvers", "upgrades", "traits", "foci")
    for id, entry in getattr(RULEBOOK, section).items()
    if (stripped := strippings(entry))
}


def test_every_entry_with_a_combat_effect_has_a_scenario():
    assert SCENARIOS.keys() == STRIPPED.keys(), "Give each entry a @scenario in tests/combat/engine/scenarios/"


@pytest.mark.parametrize("ref", SCENARIOS)
def test_the_scenario_holds_and_needs_every_effect(ref):
    section, id = ref.split("/")
    SCENARIOS[ref](RULEBOOK)

    unnoticed = []
    for name, entry in STRIPPED[ref]:
        try:
            SCENARIOS[ref](replace(RULEBOOK, **{section: {**getattr(RULEBOOK, section), id: entry}}))
        except (AssertionError, Refused, pytest.fail.Exception):
            continue
        unnoticed.append(name)
    assert not unnoticed, "The scenario still passes with these taken out of the entry"
