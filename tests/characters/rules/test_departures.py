"""The rulings on combos and unused selections, with and without the switch to the book's rule."""

import json

import pytest

from campaigns.rulebook import HouseRules
from characters.builder.move_editor import editor_for
from characters.rules import make_sheet, review
from characters.rules.files import read_fighter, write_fighter
from characters.rules.offers import OfferGroup
from characters.rules.ready import quick_start, quick_starts

from .fighters import codes, juno, ox, rules


def with_combo(*parts, ap=3, longer=0, **fields):
    return ox(maneuvers=[{"id": "combo", "ap": ap, "parts": parts, "upgrades": ["longer-combo"] * longer}], **fields)


def reminders(build, **options):
    return [each.message for each in review(build, rules(**options)).reminders if each.step in ("maneuvers", "traits")]


def supports(build, **options):
    return review(build, rules(**options)).budgets[-1]


LONG = with_combo("throw", "throw", "punch", longer=2)


def test_an_uncapped_combo_gets_each_upgrades_full_room_and_any_grapples():
    assert codes(LONG) == {"combo-budget", "combo-repeat"}
    assert codes(LONG, uncapped_combos=True) == set()
    assert review(LONG, rules(uncapped_combos=True)).combo_meters["combo"].room == 5 + 2 + 2


def test_a_cap_that_the_gm_set_outlasts_the_switch():
    house = HouseRules(entries={"maneuvers": {"combo": {"combo": {"most_grapples": 0}}}})

    assert codes(LONG, house=house, uncapped_combos=True) == {"combo-repeat"}


def test_a_second_longer_combo_that_adds_nothing_gets_a_reminder():
    reminder = "One Longer Combo adds no room to Combo: it holds at most twice its own AP."

    assert reminder in reminders(with_combo("punch", "kick", longer=2))
    assert not any("room" in each for each in reminders(with_combo("punch", "kick", longer=1)))
    assert not any("room" in each for each in reminders(with_combo("punch", "kick", longer=2), uncapped_combos=True))


@pytest.mark.parametrize("budgeted", [True, False], ids=["builder", "shop"])
def test_it_is_offered_with_that_warning(budgeted):
    def why_not(longer, **options):
        shelf = OfferGroup(with_combo("punch", "kick", longer=longer), rules(**options), budgeted=budgeted)
        return next(offer.why_not for offer in shelf.upgrades("combo") if offer.entry.id == "longer-combo")

    assert why_not(1) == "It would add no room to Combo: it holds at most twice its own AP."
    assert (why_not(0), why_not(1, uncapped_combos=True)) == (None, None)


def test_a_banned_part_or_template_is_named():
    build = with_combo("kick", {"use": "punch", "with": ["heavy-strike"]})
    rulebook = rules(banned=["maneuvers/kick", "maneuvers/heavy-strike"])

    assert [problem.message for problem in review(build, rulebook).problems] == [
        "Combo: The GM has banned Kick.",
        "Combo: The GM has banned Heavy Strike.",
    ]
    kick, punch, _ = editor_for(build, rulebook, "combo").slots
    assert (kick.is_lost, kick.name, punch.lost_templates) == (True, "Kick", (("heavy-strike", "Heavy Strike"),))


def test_only_one_unused_selection_converts_under_the_switch():
    assert supports(ox()).allowed.total == 10 + 4 * 2
    assert supports(ox(), one_conversion=True).allowed.total == 10 + 2
    only_a_super_left = juno(maneuvers=[{"id": id} for id in ("ki-blast", "dive-kick", "hurl")])
    assert supports(only_a_super_left, one_conversion=True).allowed.working.endswith("unused supers 2")


def test_selections_that_cannot_convert_are_still_unspent():
    twelve = ox(traits=[{"id": id, "ranks": 3} for id in ("spot", "lore", "cooking", "driving")])

    assert reminders(twelve, one_conversion=True) == ["2 specials unspent.", "1 super unspent."]


def test_a_special_spent_on_a_weapon_is_no_conversion():
    armed = ox(techniques={"melee": 1}, maneuvers=[{"id": "bat"}, {"id": "staff"}])

    assert supports(armed, weapons=True, one_conversion=True).left == 10 + 2


def test_quick_starts_are_legal_under_both_switches():
    rulebook = rules(weapons=True, uncapped_combos=True, one_conversion=True)

    assert not [it.id for it in quick_starts(rulebook) if review(quick_start(it.id, rulebook, 1), rulebook).problems]


@pytest.mark.parametrize(
    ("build", "listed"),
    [(LONG, ["uncapped-combos", "one-conversion"]), (ox(), ["one-conversion"]), (juno(), [])],
    ids=["both", "one", "neither"],
)
def test_a_fighter_file_names_the_switches_that_bear_on_it(build, listed):
    rulebook = rules(uncapped_combos=True, one_conversion=True)
    text = write_fighter(build, rulebook)

    file = read_fighter(text)

    assert (json.loads(text).get("options", []), file.notices) == (listed, ())
    assert review(file.build, file.rulebook) == review(build, rulebook)
    assert make_sheet(file.build, file.rulebook) == make_sheet(build, rulebook)
