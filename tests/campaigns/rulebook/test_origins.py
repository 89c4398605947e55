import pytest

from campaigns.rulebook import HouseRules, core_rulebook
from campaigns.rulebook.fields import fields_of

BOOK = core_rulebook()
ORIGINS = {
    "ruling": """
        numbers/finesse-super-tn.value numbers/finesse-ex-tn.value upgrades/ex.changes.0.damage
        maneuvers/ultimate.changes.0.super maneuvers/ultimate.changes.0.ap
        traits/missing-super-focus.stacks traits/reduced-super-limit.stacks
    """,
    "table": "maneuvers/ultimate.name maneuvers/ultimate.least_super_limit derived/finesse.divisor",
    "book": """
        upgrades/ex.changes.0.super maneuvers/block.effects.block maneuvers/punch.effects.off-a-jump
        maneuvers/kick.effects.off-a-jump maneuvers/ki-blast.effects.cancels-blast
        maneuvers/defensive-roll.effects.resets-defense maneuvers/push-block.effects.pushes-back
        maneuvers/intercept-counter.effects.intercepts maneuvers/pursuit-jump.effects.jump-damage
        numbers/selection-worth.value maneuvers/ultimate.changes.0.damage maneuvers/ultimate.changes.1.damage
        maneuvers/ultimate.changes.1.super upgrades/physical.changes.0.effects.physical
        traits/body-hardening.effects.body-hardening traits/grounded.effects.grounded numbers/complication-most.value
    """,
}


def origin_of(ref, rulebook=BOOK):
    where, *path = ref.split(".")
    section, id = where.split("/")
    entry = rulebook.section(section)[id]
    return next(field for field in fields_of(entry, rulebook) if field.path == tuple(path)).origin_in(entry)


@pytest.mark.parametrize("origin", ORIGINS)
def test_values_are_marked_with_where_they_come_from(origin):
    refs = ORIGINS[origin].split()

    assert {ref: origin_of(ref) for ref in refs} == dict.fromkeys(refs, origin)


def test_a_house_rule_outranks_the_origin_of_one_case():
    changes = BOOK.maneuvers["ultimate"].model_dump(mode="json")["changes"]
    changes[0]["super"] = 25
    rulebook = HouseRules(entries={"maneuvers": {"ultimate": {"changes": changes}}}).apply()

    assert origin_of("maneuvers/ultimate.changes.0.super", rulebook) == "house"
