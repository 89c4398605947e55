"""Sheets as groups keep them on wikis and forums."""

import pytest

from characters.rules import review
from characters.rules.files import Unreadable, read_fighter
from tests.characters.rules.fighters import HOMEBREW, JUNO, rules

RANKS = JUNO["attributes"] | JUNO["techniques"]
PAIRS = [(name.title(), rank) for name, rank in RANKS.items()]
ATTRIBUTES = "AGI 6 STA 4 STR 3 INT 2 PRE 5 WIL 5\n"
TECHNIQUES = "Acrobatics 1, Block 2, Evade 6, Focus 5, Grapple 1, Kick 7, Punch 3\n"

WIKI = """== Juno Peña ==
She has been with the group since 2019, and will 3 more years see her champion?
'''Player name:''' Sam
'''Power Level:''' 1 (Normal)   '''Motivation:''' [[Motivations|Hero]] - looks after the market

=== Attributes (25 points) ===
{| class="wikitable"
! Agility !! Stamina !! Strength !! Intelligence !! Presence !! Will
|-
| 6 || 4 || 3 || 2 || 5 || 5
|}
Finesse 5 (Agility 6 + Presence 5), Health: 40, Ki 28
Super foci: Attack and Cool

=== Techniques ===
* Athletics - 1
* Block - 2
* Dodge - 6
* Focus - 5
* Grappling - 1
* Kick - 7
* Punch - 3

=== Maneuvers ===
* Sparkler (Ki Blast, Homing): 3 AP, AV 12, Damage 10, 5 Ki
* Dive Kick
* Short Fuse (Combo): Kick, Dive Kick
* Mega-Attack of Sparkler
* Sweep (knock-down)
* Dance of the Seven Rockets
* Kick 12

Edges: Body Hardening x2. Skills: Spot +3
Story hook: Dark Pact - A fire spirit
"""


def each(pattern, between="\n"):
    return between.join(pattern.format(name, rank) for name, rank in PAIRS)


def across(pattern, between):
    return [between.join(pattern.format(cell) for cell in cells) for cells in zip(*PAIRS, strict=True)]


LAYOUTS = {
    "colons": each("{}: {}"),
    "bullets": each("* {} - {}"),
    "numbered": each("1. {} = {}"),
    "leaders": each("{} ....... {}"),
    "brackets": each("{} ({})", ", "),
    "shouted": each("{} {}", "  ").upper(),
    "slashes": each("{} {}", "/"),
    "number first": each("{1} {0}", ", "),
    "decimals": each("{}: {}.0"),
    "full width": each("{}：\u00a0{}").replace("6", "６"),
    "value below": each("{}\n{}"),
    "bold": each("**{}:** *{}*"),
    "markdown table": "| Trait | Rank |\n|:--|--:|\n" + each("| {} | {} |"),
    "markdown across": "| {} |\n|---|\n| {} |".format(*across("{}", " | ")),
    "spaces across": "\n".join(across("{:<14}", "")),
    "spreadsheet": each("{}\t{}"),
    "csv": each('"{}","{}"'),
    "csv across": "\n".join(across("{}", ";")),
    "wiki cells": "{|\n" + each('|-\n! {}\n| style="color: red" | {}') + "\n|}",
    "wiki template": "{{Fighter\n" + each("|{}={}") + "\n}}",
    "wikidot": each("||~ {} || {} ||"),
    "dokuwiki": "^ {} ^\n| {} |".format(across("{}", " ^ ")[0], across("{}", " | ")[1]),
    "bbcode": "[list]" + each("[*][b]{}[/b]: [color=#f00]{}[/color]", "") + "[/list]",
    "bbcode table": "[table]" + each("[tr][td]{}[/td][td]{}[/td][/tr]") + "[/table]",
    "html table": "<table>" + each("<tr>\n <th>{}</th>\n <td class='n'><p>{}</p></td>\n</tr>") + "</table>",
    "html across": "<table><tr>{}</tr><tr>{}</tr></table>".format(*across("<td>{}</td>", "")),
    "html lines": "<!-- Kick: 2 --><style>p{kick:1}</style>" + each("<b>{}:</b>&nbsp;{}", "<br/>"),
    "quoted reply": each("> > {}: {}"),
    "under any heading": "Moves:\n" + each("{}: {}"),
    "a sentence": "Her numbers are " + each("{} {}", ", ").replace(", Punch", " and Punch") + ".",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_ranks(layout):
    build = read_fighter(LAYOUTS[layout].encode()).build
    assert build.attributes | build.techniques == RANKS


def test_a_wiki_page_gives_the_whole_fighter():
    fighter = read_fighter(WIKI.replace("\n", "\r\n").encode("cp1252"))
    build = fighter.build
    assert (build.name, build.motivation, build.motivation_note) == ("Juno Peña", "hero", "looks after the market")
    assert build.attributes | build.techniques == RANKS
    assert build.foci == ("attack", "cool")
    assert build.as_json()["maneuvers"] == [
        {"id": "ki-blast", "name": "Sparkler", "upgrades": ["homing"]},
        {"id": "dive-kick"},
        {"id": "combo", "name": "Short Fuse", "parts": ["kick", "dive-kick"]},
        {"id": "mega-attack", "of": "ki-blast"},
        {"id": "sweep"},
    ]
    assert build.as_json()["traits"] == JUNO["traits"]
    assert not review(build, fighter.rulebook).problems


def test_the_preview_has_the_wrong_sums_and_the_lines_that_meant_nothing():
    fighter = read_fighter(WIKI)
    assert [(d.line, d.label, d.theirs, d.ours) for d in fighter.differences] == [
        (12, "Health", 40, 39),
        (25, "Sparkler's AV", 12, 13),
    ]
    assert [line.number for line in fighter.not_understood] == [2, 3, 30]
    assert next(line for line in fighter.understood if line.number == 18).meanings == ("Evade 6",)


@pytest.mark.parametrize(
    "line",
    [
        "Will 3 rounds be enough?",
        "She can kick 9 feet high, and her strength 2 years ago was less.",
        "Flying Kick 11",
        "Last year she had Agility 4.",
        "Advances: Kick +1",
        "Stealth, she says, is for cowards.",
    ],
)
def test_prose_changes_nothing_and_is_listed(line):
    plain, chatty = (read_fighter(f"Name: Juno\n{ATTRIBUTES}{TECHNIQUES}{extra}") for extra in ("", line))
    assert chatty.build == plain.build
    assert [unread.number for unread in chatty.not_understood] == [4]


def test_an_unknown_trait_does_not_vanish_into_its_neighbours_note():
    fighter = read_fighter(ATTRIBUTES + "Flaws: Obsession (ramen, mostly), Hay Fever, Poverty")
    assert fighter.build.as_json()["traits"] == [{"id": "obsession", "note": "ramen, mostly"}, {"id": "poverty"}]
    assert [line.text for line in fighter.not_understood] == ["Hay Fever"]


def test_a_move_chart_is_not_taken_for_ranks():
    chart = "Move\tAP\tAV\tDamage\tMove\nKick\t2\t12\t6\t1\nBlock\t0\t8\t\t1\nRising Kick\t3\t12\t9\t2"
    fighter = read_fighter(ATTRIBUTES + TECHNIQUES + chart)
    assert fighter.build.techniques == JUNO["techniques"]
    assert [pick.id for pick in fighter.build.maneuvers] == ["rising-kick"]
    assert [(d.label, d.theirs, d.ours) for d in fighter.differences] == [("Block's AV", 8, 7)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ATTRIBUTES + "Agility: 7", "Agility is 6 on line 1, and 7 on line 2"),
        (ATTRIBUTES + "Evade 3\nDodge 4", "Evade is 3 on line 2, and 4 on line 3"),
        (ATTRIBUTES + TECHNIQUES + "Moves:\nKick: 6", "Kick is 7 on line 2, and 6 on line 4"),
        (ATTRIBUTES + "Skills: Spot 1\nSpot 2", "Spot has 1 rank, and then 2 on line 3"),
        (ATTRIBUTES + "Kick: 6.5", "Line 2: Kick is “6.5”"),
        (ATTRIBUTES + "Kick: 6/8", "Line 2: Kick is “6/8”"),
        (ATTRIBUTES + "Level 9", "the most is 5"),
        (ATTRIBUTES.replace("WIL 5", "\nWill: five"), "no rank for Will. Line 2 has “Will: five”"),
        ("Dear diary,\nno fights today.", "no lines such as “Agility: 6”"),
        ("x\n" * 6000, "more than 5,000 lines"),
        (ATTRIBUTES + ">\n" * 20000, "more than 5,000 lines"),
        (ATTRIBUTES + f"Look: {'a' * 500}\t{'z' * 1800}\n" * 60, "more than 100,000 characters"),
        (ATTRIBUTES + ("A, " * 600 + "\n") * 60, "more than 100,000 characters"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_is_missing_or_contradictory_is_refused_with_the_cause(text, cause):
    with pytest.raises(Unreadable) as refusal:
        read_fighter(text)
    assert cause in str(refusal.value)


def test_a_paste_is_read_against_the_campaign():
    campaign = rules(HOMEBREW, groove="beta", starting_level=2)
    fighter = read_fighter(ATTRIBUTES + "Skills: Juggling 2\nSuper Limit 30", campaign)
    assert (fighter.build.groove, fighter.build.power_level) == ("beta", 2)
    assert fighter.build.as_json()["traits"] == [{"id": "juggling", "ranks": 2}]
    assert not fighter.differences
    assert "The sheet gives no power level, so it is read at level 2." in fighter.notices


def test_a_weapon_switches_its_option_on():
    fighter = read_fighter(ATTRIBUTES + "Melee 5\nWeapons: Katana\nSpecials: Dash Punch (Katana)")
    assert fighter.build.options == ("weapons",)
    assert fighter.build.pick("dash-punch").weapon == "katana"
    assert not review(fighter.build, fighter.rulebook).problems


def test_terminal_colours_are_passed_over():
    fighter = read_fighter(f"{ATTRIBUTES}\x1b[1;32mKick\x1b[0m 7\nManeuvers\n\x1b[31m- Sweep (AP 3)\x1b[m")
    assert (fighter.build.techniques, fighter.build.maneuvers[0].id) == ({"kick": 7}, "sweep")
    assert fighter.not_understood == ()


def test_a_row_is_searched_for_only_so_many_labels():
    fighter = read_fighter(ATTRIBUTES + "Age: 20\t" * 40 + "Style: Judo")
    assert (fighter.build.profile.age, fighter.build.profile.style) == ("20", "")
    assert [line.text for line in fighter.not_understood] == ["Style: Judo"]
