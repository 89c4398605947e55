import json

import pytest

from characters.rules import make_sheet, review
from characters.rules.files import Unreadable, read_fighter, write_bbcode, write_fighter, write_markdown
from tests.characters.rules.fighters import HOMEBREW, JUNO, juno, ox, rules

TEXT = json.dumps(JUNO, indent=2, ensure_ascii=False)


def saved(**changes):
    return json.dumps(JUNO | changes).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_editor_may_have_saved_it(encoding, line_end):
    assert read_fighter(TEXT.replace("\n", line_end).encode(encoding)).build == juno()


def test_a_file_posted_in_a_code_block_reads():
    assert read_fighter(f"```json\n{TEXT}\n```\n").build == read_fighter(f"[code]{TEXT}[/code]").build == juno()


def test_names_case_spaces_and_spelt_numbers_read_like_the_clean_file():
    typed = {
        " Format ": "Thrash-Fighter/1 ",
        "NAME": " Juno Peña",
        "Power Level": "1",
        "groove": None,
        "motivation": "HERO",
        "Attributes": {"AGI": "6", "Stamina ": 4.0, "str": " 3 ", "Intelligence": "2.0", "presence": 5, "Willpower": 5},
        "techniques": {"Athletics": 1, "block": 2, "Dodge": 6, "focus": 5, "Grappling": 1, "KICK": 7, "punch": 3},
        "foci": ["Attack", " cool"],
        "manoeuvres": [
            {"ID": "Ki Blast", "name": "Sparkler", "upgrades": "Homing"},
            "DIVE_KICK",
            {"id": "Combo", "key": "Fuse", "name": "Short Fuse", "AP": "3", "parts": ["Kick", "Dive Kick"]},
            {"id": "mega attack", "key": "finale", "of": "Sparkler"},
            {"id": "sweep"},
        ],
        "traits": [{"id": "Body Hardening", "ranks": 2.0}, "Spot", {"id": "Dark Pact", "note": "A fire spirit"}],
    }
    fighter = read_fighter(json.dumps(typed))
    assert (fighter.build, fighter.notices) == (juno(), ())


def test_an_unknown_field_is_reported_and_an_unknown_id_is_left_for_the_review():
    fighter = read_fighter(saved(tecniques={}, maneuvers=[{"id": "Dive Kik", "colour": "red"}], options=["wepons"]))
    assert fighter.notices == (
        "“tecniques” is not part of a fighter file, and was left out. Did you mean “techniques”?",
        "“maneuvers” › no. 1 › “colour” is not part of a fighter file, and was left out.",
        "There is no option “wepons”; the options are weapons, ultimates, character-points, own-groove, "
        "uncapped-combos, one-conversion.",
    )
    [problem] = review(fighter.build, fighter.rulebook).problems
    assert problem.message == "There is no maneuver “dive-kik”. Did you mean “dive-kick”?"


REFUSALS = {
    "it is empty": b" \n",
    "over 1 MB": saved(name="x" * 2**20),
    "nested more than 32 deep": b"[" * 100_000,
    "This is a PDF": b"%PDF-1.7",
    "the text is damaged": TEXT.encode().replace(b"Sparkler", b"\xe9"),
    "Line 3, column 1: this is not valid JSON: a comma or a closing bracket is missing": b'{\n"a": 1\n"b": 2}',
    "a comma before the closing bracket": b'{"name": "Juno",}',
    "may have been cut off": TEXT[:-2].encode(),
    "straight double quotes": "{“name”: 1}".encode(),
    "“kick” is given twice, as 7 and as 2": TEXT.replace('"kick": 7', '"kick": 7, "kick": 2').encode(),
    "“techniques” › “evade” is given twice, as 6 and as 2": saved(techniques={"evade": 6, "Dodge": 2}),
    "“techniques” › “kick” should be a whole number, not 6.5": saved(techniques={"kick": 6.5}),
    "should be a whole number, not true": saved(power_level=True),
    "should be a whole number, not “1,000”": saved(techniques={"kick": "1,000"}),
    "“power_level” is 6; the most is 5": saved(power_level=6),
    "is far too long": b'{"power_level": ' + b"9" * 5000 + b"}",
    "NaN is not a number": saved(power_level=float("nan")),
    "only half of a character": saved(name="\ud83d"),
    "“name” holds a NUL": saved(name="a\x00"),
    "“name” is missing": saved(name=" "),
    "no rank for Stamina, Strength": saved(attributes={"agility": 1, "intelligence": 1, "presence": 1, "will": 1}),
    "“maneuvers” › no. 2 › “id” is missing": saved(maneuvers=["sweep", {"name": "Low"}]),
    "two maneuvers have the key “a”": saved(maneuvers=[{"id": "sweep", "key": "a"}, {"id": "hurl", "key": "A"}]),
    "“format” is missing": b"{}",
    "from a newer Thrash Arcade": saved(format="thrash-fighter/2"),
    "a fight script, not a fighter": saved(format="thrash-fight/1"),
    "A fighter should be an object": b"[{}]",
    "“homebrew”: maneuvers/zap": saved(homebrew={"entries": {"maneuvers": {"zap": {"name": "Zap"}}}}),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_what_cannot_be_read_is_refused_with_the_place_and_the_cause(cause):
    with pytest.raises(Unreadable) as refusal:
        read_fighter(REFUSALS[cause])
    assert cause in str(refusal.value)


def test_a_grown_fighter_with_a_profile_survives_the_round_trip():
    build = juno(
        name="竜 Ryū <&>",
        power_level=2,
        built_at_level=1,
        advances=[{"technique": "kick"}, {"upgrade": "homing", "on": "ki-blast"}, {"buy_off": "poverty", "note": "x"}],
    ).replace(profile={"history": "One.\r\n\r\n“Two.”\x9b", "age": "23", "color": "#aa00ff"})
    assert read_fighter(write_fighter(build, rules())).build == build


def test_an_export_lists_ranks_in_the_books_order():
    backwards = juno().replace(attributes=dict(reversed(JUNO["attributes"].items())))
    assert write_fighter(backwards, rules()) == write_fighter(juno(), rules())


def test_an_export_carries_only_the_house_rules_that_it_needs():
    build = ox(maneuvers=[{"id": "kick-9", "upgrades": ["spicy"]}])
    exported = write_fighter(build, rules(HOMEBREW))
    carried = {section: set(entries) for section, entries in json.loads(exported)["homebrew"]["entries"].items()}
    assert carried == {"maneuvers": {"punch", "kick-9"}, "upgrades": {"spicy"}}

    fighter = read_fighter(exported)
    moves = make_sheet(fighter.build, fighter.rulebook).moves
    assert (moves["punch"].damage.total, moves["kick-9"].damage.total) == (6 + 4, 9 + 4 + 1)
    assert fighter.misfits(rules(HOMEBREW)) == ()
    assert set(fighter.misfits(rules())) == {
        "Punch works differently in this campaign.",
        "Kick 9, [the] <Last> is homebrew that this campaign does not have.",
        "Spicy is homebrew that this campaign does not have.",
    }


def test_an_export_lists_only_the_options_that_it_needs():
    campaign = rules(weapons=True, ultimates=True, own_groove=True)
    assert "options" not in json.loads(write_fighter(ox(), campaign))
    armed = json.loads(write_fighter(ox(groove="rage", techniques={"melee": 1}), campaign))
    assert (armed["options"], armed["campaign_groove"]) == (["weapons", "own-groove"], "classic")


@pytest.mark.parametrize("write", [write_markdown, write_bbcode])
def test_a_post_keeps_a_players_words_as_text(write):
    words = "Kick 9 | [url=x]*a*[/url] <b>, (Sweep) \\"
    build = juno(name=words, maneuvers=[{"id": "ki-blast", "name": words}], traits=[{"id": "ally", "note": words}])
    build = build.replace(profile={"history": f"{words}\n\n# Agility: 1"})
    post = write(build, rules())
    assert "[url=x]" not in post
    assert write is write_bbcode or not any(markup in post for markup in ("<b>", "*a*", "\n# Agility"))
    assert read_fighter(post).build == build
