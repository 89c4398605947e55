"""Every form and art has a scenario, and each scenario notices when any part of its effect is taken out."""

from functools import partial

import pytest

from characters.rules import checks
from characters.rules.caching import clear_caches
from combat.engine import Refused
from thrash_site.modules.dojo.rules import schema

from .scenarios import SCENARIOS
from .students import DOJO, Lesson, student

LORE = {**schema.forms(), **schema.arts()}


def without(record, field):
    return record.model_copy(update={field: type(record).model_fields[field].default})


def strippings(lore):
    """The entry with one thing taken out, for each thing with a number that it does."""
    for field in ("habit", "feat", "knacks", "gifts", "sway", "least_strength"):
        if getattr(lore, field, None):
            yield field, without(lore, field)
    if variant := lore.variant:
        parts = variant.model_fields_set - {"on", "change", "twists", "animation"}
        lesser = {field: without(variant, field) for field in sorted(parts)}
        for field in sorted(variant.change.model_fields_set):
            lesser[field] = variant.model_copy(update={"change": without(variant.change, field)})
        for twist in variant.twists:
            others = {other: amount for other, amount in variant.twists.items() if other != twist}
            lesser[twist.value] = variant.model_copy(update={"twists": others})
        yield from ((name, lore.model_copy(update={"variant": it})) for name, it in lesser.items())


GMS_CALL = [id for id, lore in LORE.items() if not any(strippings(lore))]


def test_everything_with_a_number_has_a_scenario():
    assert (len(schema.arts()), len(schema.shipped_styles())) == (11, 16)
    assert sorted(SCENARIOS) == sorted(LORE.keys() - GMS_CALL)


@pytest.mark.parametrize("id", SCENARIOS)
def test_the_scenario_holds_and_needs_each_part_of_the_effect(id, monkeypatch, request):
    request.addfinalizer(clear_caches)
    SCENARIOS[id](partial(Lesson, id))

    for name, stripped in strippings(LORE[id]):
        monkeypatch.setitem(schema.forms() if id in schema.forms() else schema.arts(), id, stripped)
        clear_caches()
        with pytest.raises((AssertionError, Refused, AttributeError, IndexError, pytest.fail.Exception)):  # noqa: PT012
            SCENARIOS[id](partial(Lesson, id))
            raise SystemError(f"{id} passes without its {name}")


@pytest.mark.parametrize("id", GMS_CALL)
def test_what_has_no_number_is_the_gms_call_and_sways_checks(id):
    sheet = student("ann", id).sheet

    assert "the GM's call" in sheet.panels[0].lines[0].text
    assert checks.action_value(sheet, DOJO, "will", [f"panel:{LORE[id].name}"]).total == 4 + 2


def test_styles_teach_only_forms_that_there_are():
    taught = {id for style in schema.shipped_styles().values() for dan in style.dans for id in dan}

    assert taught - set(schema.forms()) == {schema.ANY_KICK}
