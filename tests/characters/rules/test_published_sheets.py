"""Whole sheets in the layouts that wikis and forums have, and the evidence that a move's name needs."""

from pathlib import Path

import pytest

from characters.rules import review
from characters.rules.files import UnknownMove, read_fighter

RANKS = "AGI 6 STA 4 STR 3 INT 2 PRE 5 WIL 5\nFocus 5, Kick 7, Punch 3\n"


def sheet(name):
    return read_fighter((Path(__file__).parent / "sheets" / f"{name}.txt").read_bytes())


def with_moves(lines):
    return read_fighter(f"{RANKS}Maneuvers\n{lines}")


def moves(fighter):
    return fighter.build.as_json().get("maneuvers", [])


def differences(fighter):
    return [(each.line, each.label, each.theirs, each.ours) for each in fighter.differences]


def current(fighter):
    return {each.id: (each.value, each.out_of) for each in fighter.current}


def unread(fighter):
    return [line.text for line in fighter.not_understood]


def test_a_wiki_sheet_with_workings():
    fighter = sheet("wiki-sheet")

    assert moves(fighter) == [{"id": "sweep"}, {"id": "disengage"}, {"id": "super-charge"}]
    assert differences(fighter) == [(17, "Super Limit", 20, 10), (27, "Sweep's Damage", 5, 6)]
    assert current(fighter) == {"health": (20, 36), "super": (0, 20), "destiny": (3, 30)}
    assert fighter.unknown_moves == (
        UnknownMove(28, "Wink", {"ap": 2, "av": 4}, {"av": "Presence + Taunt Skill"}, "Our table's own move."),
    )
    assert unread(fighter) == [
        "Done from a crouch, and floors them",
        "Slips out of a grab",
        "Two Super for every AP put in",
    ]
    assert not review(fighter.build, fighter.rulebook).problems


def test_a_forum_post_with_each_move_over_several_lines():
    fighter = sheet("forum-post")

    assert moves(fighter) == [
        {"id": "power-throw", "name": "Anvil Drop", "upgrades": ["powerful"]},
        *({"id": id} for id in ("dash-punch", "hurl", "ki-blast", "takedown")),
    ]
    assert differences(fighter) == [(18, "Anvil Drop's Damage", 15, 17), (28, "Ki Blast's Ki", 4, 5)]
    assert current(fighter) == {"ki": (28, 28), "health": (31, None), "destiny": (12, None)}
    assert fighter.unknown_moves == (
        UnknownMove(
            22, "Belly Bounce", {"ap": 2, "av": 9, "ki": 4}, {"av": "Force + Block"}, "Pushes them two squares back."
        ),
    )
    assert (fighter.build.techniques["grapple"], fighter.build.profile.look) == (8, "")
    assert [line.number for line in fighter.not_understood] == [1, 3, 19, 20, 27, 30, 32]


def test_a_chart_with_a_column_of_names_and_the_books_weapon_moves():
    fighter = sheet("markdown-chart")

    assert moves(fighter) == [
        {"id": "katana"},
        {"id": "ki-blast", "name": "Moon Cutter", "upgrades": ["homing"]},
        {"id": "sweep", "key": "trip", "name": "Trip", "weapon": "katana"},
        {"id": "rising-uppercut", "key": "rising-strike", "name": "Rising Strike", "weapon": "katana"},
        {"id": "mega-attack", "name": "Full Moon", "of": "ki-blast"},
        {"id": "combo", "parts": ["trip", "kick"]},
    ]
    assert (17, "Trip's Damage", 7, 9) in differences(fighter)
    assert [(move.name, move.numbers) for move in fighter.unknown_moves] == [("Heron Step", {"ap": 1})]


def test_a_mediawiki_page():
    fighter = sheet("mediawiki-page")

    assert moves(fighter) == [
        {"id": "spinning-multi-kick", "name": "Meia Lua", "upgrades": ["accurate"]},
        *({"id": id} for id in ("dive-kick", "rising-kick", "sweep", "disengage", "push-block")),
    ]
    assert differences(fighter) == [(19, "Meia Lua's AV", 14, 16)]
    assert [move.name for move in fighter.unknown_moves] == ["Axe Kick", "Cartwheel"]
    assert [line.number for line in fighter.not_understood] == [1, 6, 20, 21, 22, 24, 25, 30, 31]


def test_a_sheet_in_spanish():
    fighter = sheet("spanish-sheet")

    assert (fighter.build.name, fighter.not_understood) == ("Inés Roca", ())
    assert list(fighter.build.attributes.values()) == [6, 4, 5, 2, 3, 5]
    assert fighter.build.techniques == {"block": 4, "evade": 5, "kick": 7, "punch": 5}


def test_a_sheet_in_portuguese():
    fighter = sheet("portuguese-sheet")
    build = fighter.build

    assert (build.name, build.power_level, build.profile.age) == ("João Conceição", 2, "31")
    assert list(build.attributes.values()) == [4, 5, 6, 3, 3, 4]
    assert build.techniques == {"evade": 3, "grapple": 7, "kick": 4, "punch": 6}
    assert (current(fighter), unread(fighter)) == ({"health": (30, 42)}, ["For 3, he would do anything."])


@pytest.mark.parametrize(
    "line",
    ["Low Tide (Sweep)", "Sweep “Low Tide”", 'Sweep ("Low Tide")', "“Low Tide”: Sweep", "Low Tide [Sweep, 3 AP]"],
)
def test_quotation_marks_or_a_move_in_brackets_give_a_name(line):
    assert moves(with_moves(line)) == [{"id": "sweep", "name": "Low Tide"}]


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("Sweep (Force)", "Force"),
        ("Sweep (Low Attack)", "Low Attack"),
        ("Sweep: Very Fast", "Very Fast"),
        ("Favourite: Sweep", "Favourite"),
        ("Sweep (AP 3): “Down you go!”", "Down you go!"),
        ("Sweep: better than Hurl, Takedown", "better than Hurl, Takedown"),
        ("Sweep - Powerful, low and quick", "Powerful, low and quick"),
        ("Sweep: needs Kick 1", "needs Kick 1"),
        ("Sweep: AP 3. It adds damage 2 in the rain", "It adds damage 2 in the rain"),
    ],
)
def test_other_words_beside_a_move_change_nothing_and_are_listed(line, left):
    fighter = with_moves(line)

    assert (moves(fighter), unread(fighter), fighter.differences) == ([{"id": "sweep"}], [left], ())


@pytest.mark.parametrize(
    "damage",
    [
        "9 (4 + Str/2)",
        "9 4 + (Strength/2)",
        "9 = 4 + ½ Strength",
        "4 + Strength/2 = 9",
        "4 + half Strength (9)",
        "of 9",
    ],
)
def test_a_total_is_told_from_its_working(damage):
    fighter = with_moves(f"Sweep: Damage {damage}, Move 0")

    assert (differences(fighter), unread(fighter)) == ([(4, "Sweep's Damage", 9, 5)], [])


def test_a_formula_with_no_total_is_no_difference():
    fighter = with_moves("Sweep: AV Force + Kick, Damage 4 + (Strength/2)")

    assert (fighter.differences, fighter.not_understood) == ((), ())


@pytest.mark.parametrize("line", ["Ki Blast (Ki 4)", "Ki Blast: Ki 4", "Ki Blast, 4 Ki", "Ki Blast\nAP 3\nKi 4"])
def test_a_moves_ki_is_not_the_fighters(line):
    assert [(each.label, each.theirs) for each in with_moves(line).differences] == [("Ki Blast's Ki", 4)]
