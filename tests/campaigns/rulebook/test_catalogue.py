"""The catalogue against the game's rules, and its loader against broken entries."""

import shutil
from pathlib import Path

import pytest

from campaigns.rulebook import CatalogueError, book, core_rulebook

BOOK = core_rulebook()
# Halves: Agility 3, Strength 4, Will 1, Focus 2. Best is Force.
RANKS = {"agility": 6, "stamina": 5, "strength": 8, "presence": 9, "will": 2, "taunt": 3}
RANKS |= {"finesse": 20, "force": 30, "precision": 40}
RANKS |= {"acrobatics": 1, "block": 2, "evade": 3, "focus": 4, "grapple": 5, "kick": 6, "punch": 7, "melee": 8}

# AP, AV, damage and Move for those ranks. A letter marks a number from the table (T) or from our ruling (R).
MANEUVERS = """
punch 2T 38T 8R 1R                  kick 2T 36 9T 1T                    throw 3T 36T 11T 1T
block 0 33 - 1                      dodge 0 23 - 2T                     defense-reset 1T - - -
dash 2T - - 6                       jump 1 - - 6                        weapon-strike 2R 38 8 1R
blast-knuckle 3R 37 12 1R           body-missile 3R 31 12 8             dash-punch 3R 37R 12R 6R
dive-kick 3R 26R 12R 3R             hurl 3R 35 12 1R                    intercept-counter 1R 25 8 0R
justice-fist 3R 37 12 1R            ki-blast 3 46 9R 0R                 power-throw 3R 35R 14R 1R
leaping-power-throw 4R 35R 16R 3R   rapid-strikes 4R 37R 8R 1R          reflect 1R 44R - 0R
rising-kick 3R 26 12 2R             rising-uppercut 3R 37 12 2R         sliding-grapple 3R 24 11 6R
spinning-multi-kick 4 26 8 3R       teleport 1R - - 7R                  through-strike 3R 27R 11R 6R
quick-draw 3R 46 14R 3R             final-murder 4 35 18 1R             variable-combo 6 - - -
breakfall 1R - - -                  circular-parry 2R 23 - 0R           defensive-roll 1R 23 - 6
disengage 0R 26 - 1R                disruptive-taunt 2T 12 - 0R         fist-sweep 3T 37 8 0T
focus-super 2R - - 0R               pursuit-jump 1T - - 6               push-block 1R 35 - 0R
replacement-technique 2 44 - 3R     smashing-hold 3R 35 8 1R            super-burn 1R - - 0R
super-charge 1T - - 0T              super-jump 1R - - 9R                sweep 3T 36T 8T 0T
takedown 3T 36T 13T 1T              whirlwind-dodge 2R 9 - 2R
"""
MARKS = {"book": "", "table": "T", "ruling": "R"}


def test_every_maneuvers_numbers_and_their_origins():
    def cell(entry, field):
        value = getattr(entry, field)
        if value is None:
            return "-"
        return f"{value if field == 'ap' else value.evaluate(RANKS).total}{MARKS[entry.origin_of(field)]}"

    words = MANEUVERS.split()
    assert {
        id: [cell(entry, field) for field in ("ap", "av", "damage", "move")]
        for id, entry in BOOK.maneuvers.items()
        if entry.kind not in ("template", "combo", "enhanced")
    } == {words[at]: words[at + 1 : at + 5] for at in range(0, len(words), 5)}


def test_ki_costs():
    costs = {id: entry.ki for id, entry in BOOK.maneuvers.items() if entry.ki}
    assert costs == {"ki-blast": 5, "reflect": 3, "teleport": 4, "replacement-technique": 5}


def test_what_upgrades_add():
    fields = ("ap", "ki", "super", "av", "damage", "move", "holds")
    added = {id: {f: n for f in fields if (n := getattr(up.changes[-1], f))} for id, up in BOOK.upgrades.items()}
    assert {id: numbers for id, numbers in added.items() if numbers} == {
        "charging": {"ap": 1, "damage": 3},
        "ki-burst": {"damage": 3},
        "freeze": {"damage": -3},
        "homing": {"av": 2},
        "physical": {"damage": 2},
        "powerful-blast": {"ki": 5, "damage": 4},
        "longer-combo": {"holds": 2},
        "bigger-combo": {"ap": 1, "holds": 3},
        "accurate": {"av": 2},
        "powerful": {"ap": 1, "damage": 4},
        "swift": {"move": 3},
        "ex": {"super": 5, "damage": 5},
        "super-counter": {"super": 10, "av": 2},
    }


def test_the_budgets_of_each_power_level():
    fields = "attribute_points technique_points specials supers support_traits rank_cap stack_cap upgrade_cap"
    assert [[getattr(lv, f) for f in (*fields.split(), "character_points")] for lv in BOOK.levels.values()] == [
        [20, 20, 2, 0, 6, 6, 2, 1, 76],
        [25, 25, 3, 1, 10, 8, 3, 2, 115],
        [27, 27, 4, 1, 12, 9, 4, 2, 156],
        [30, 30, 5, 2, 14, 10, 4, 3, 174],
        [32, 32, 6, 2, 16, 11, 5, 3, 202],
        [35, 35, 7, 3, 18, 12, 5, 4, 218],
    ]
    assert [groove.adjustment for groove in BOOK.grooves.values()] == [0, 14, -6, 7, 4, 2, 12, 5, 5]


def test_which_traits_and_motivations_are_not_the_books():
    skills = "alertness computers cooking driving investigation languages lore medicine sports streetwise survival"
    others = "desperation energy-block fading-super custom-hook"
    assert {id for id, trait in BOOK.traits.items() if trait.origin == "ruling"} == {*skills.split(), *others.split()}
    assert BOOK.motivations["hero"].origin == "table"
    assert {BOOK.motivations[id].origin_of("name") for id in ("devotion", "power")} == {"ruling"}


def test_hooks_and_motivations_come_with_prompts_for_the_gm():
    hooks = [trait for trait in BOOK.traits.values() if trait.kind == "hook"]
    assert [(len(hook.complications), len(hook.aids)) for hook in hooks] == [(3, 3)] * 7
    assert all(2 <= len(m.disadvantages) <= 3 for id, m in BOOK.motivations.items() if id != "custom-motivation")


@pytest.mark.parametrize(
    ("file", "good", "bad", "message"),
    [
        ("specials", '"force + punch"', '"force + pnuch"', "maneuvers/blast-knuckle: av: “pnuch” is not"),
        ("basics", 'damage = "4 + strength/2"', "", "maneuvers/punch: a maneuver of kind attack needs damage"),
        ("edges", "air-block = true", "air-blok = true", "traits/air-block: effects"),
        ("grooves", '"super-burn"', '"super-bern"', "grooves/beta: there is no maneuvers/super-bern"),
        ("supports", "[breakfall]", "[hurl]", "maneuvers/hurl: is in the catalogue twice"),
    ],
)
def test_a_broken_entry_stops_the_load_with_its_name(tmp_path, monkeypatch, file, good, bad, message):
    shutil.copytree(Path(book.__file__).with_name("catalogue"), tmp_path / "catalogue")
    path = tmp_path / "catalogue" / f"{file}.toml"
    path.write_text(path.read_text("utf-8").replace(good, bad, 1), "utf-8")
    monkeypatch.setattr(book, "files", lambda package: tmp_path)
    with pytest.raises(CatalogueError, match=message):
        core_rulebook.__wrapped__()
