"""What must hold for any fighter, and for any input at all."""

import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.rulebook import ATTRIBUTES, TECHNIQUES
from characters.rules import Build, Sheet, make_sheet, review
from characters.rules.files import Unreadable, read_fighter, write_bbcode, write_fighter, write_markdown
from characters.rules.files.import_code import CAPTION
from characters.rules.files.summary import DERIVED
from characters.rules.random_fighter import random_fighter
from characters.rules.ready import quick_start, quick_starts
from tests.characters.rules.fighters import HOMEBREW, JUNO, juno, numbers, rules

BOOK = rules(HOMEBREW, weapons=True, ultimates=True)


def ids(*sections):
    return st.sampled_from([*(id for section in sections for id in BOOK.section(section)), "no-such-thing"])


def any_campaign(rng):
    switches = {
        name: rng.random() < 0.4 for name in ("weapons", "ultimates", "own_groove", "character_points", "no_ki")
    }
    return rules(rng.choice([None, HOMEBREW]), groove=rng.choice(list(BOOK.grooves)), **switches)


keys = st.sampled_from(["punch", "block", "ki-blast", "combo", "mega-attack", "ultimate", "katana", "heavy-strike"])
parts = st.fixed_dictionaries({"use": keys, "with": st.lists(keys | ids("upgrades"), max_size=2)})
picks = st.fixed_dictionaries(
    {"id": keys | ids("maneuvers", "weapons"), "name": st.text("a“”‹[*\n ", max_size=4)},
    optional={
        "upgrades": st.lists(ids("upgrades"), max_size=3),
        "of": keys,
        "ap": st.integers(0, 9),
        "parts": st.lists(parts, max_size=4),
        "weapon": ids("weapons"),
    },
)
purchases = st.one_of(
    st.fixed_dictionaries({kind: things})
    for kind, things in (("attribute", ids("attributes")), ("maneuver", keys), ("buy_off", ids("traits")))
) | st.fixed_dictionaries({"upgrade": ids("upgrades"), "on": keys})
builds = st.fixed_dictionaries(
    {
        "name": st.just("Anyone"),
        "power_level": st.integers(0, 5),
        "groove": ids("grooves"),
        "attributes": st.fixed_dictionaries(dict.fromkeys(ATTRIBUTES, st.integers(-99, 999))),
        "techniques": st.dictionaries(st.sampled_from([*TECHNIQUES, "luck"]), st.integers(-99, 999)),
        "foci": st.lists(ids("foci"), max_size=4),
        "maneuvers": st.lists(picks, max_size=8),
        "traits": st.lists(st.fixed_dictionaries({"id": ids("traits"), "ranks": st.integers(1, 99)}), max_size=5),
        "advances": st.lists(purchases, max_size=4),
    }
).map(Build.model_validate)


def all_numbers(build, rulebook):
    sheet = make_sheet(build, rulebook)
    moves = [(m.id, m.name, numbers(m), [numbers(part) for part in m.parts], m.notes) for m in sheet.moves.values()]
    derived = [getattr(sheet, name).total for name in DERIVED]
    return sheet.attributes, derived, sheet.foci, sheet.effects, sorted(moves, key=repr)


def assert_posts_read_back(build, rulebook):
    for write in (write_markdown, write_bbcode):
        back = read_fighter(write(build, rulebook).partition(CAPTION)[0], rulebook)  # the visible sheet alone
        assert all_numbers(back.build, back.rulebook) == all_numbers(build, rulebook)
        assert (back.build.name, back.not_understood, back.differences) == (build.name, (), ())
        assert not review(back.build, back.rulebook).problems


@pytest.mark.parametrize("seed", range(36))
@pytest.mark.slow
def test_a_random_fighter_is_legal_and_reads_back_the_same_in_every_form(seed):
    rulebook = any_campaign(rng := Random(seed))
    build = random_fighter(rulebook, seed % 6, rng)
    assert not review(build, rulebook).problems

    exported = write_fighter(build, rulebook)
    back = read_fighter(exported.encode())
    assert back.build.replace(options=()) == build
    assert review(back.build, back.rulebook) == review(build, rulebook)
    assert all_numbers(back.build, back.rulebook) == all_numbers(build, rulebook)
    assert write_fighter(back.build, back.rulebook) == exported
    assert_posts_read_back(build, rulebook)


@pytest.mark.parametrize("start", quick_starts(), ids=lambda start: start.id)
def test_every_quick_start_can_be_posted_and_pasted_back(start):
    assert_posts_read_back(quick_start(start.id, BOOK, 5), BOOK)


@settings(max_examples=100)
@given(builds, st.integers(0, 99))
def test_any_well_formed_build_has_a_sheet_a_review_and_exports(build, seed):
    rulebook = any_campaign(Random(seed))
    sheet = make_sheet(build, rulebook)
    assert Sheet.from_json(json.loads(json.dumps(sheet.to_json()))) == sheet
    assert all(problem.message for problem in review(build, rulebook).problems)
    assert read_fighter(write_fighter(build, rulebook)).build.replace(options=()) == build
    assert "Anyone" in write_markdown(build, rulebook)
    assert read_fighter(write_bbcode(build, rulebook)).build.replace(options=()) == build


def damaged(text, rng):
    scraps = [*"{}[]|<>:,;\"'\n\t“”‹›()+-x#\\\x00", "9" * 30, "null", "Kick ", "Combo: ", " of ", "<tr>", "no. 2", "²"]
    for _ in range(rng.randint(1, 8)):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice([*scraps, text[at // 2 :][:40]]) + text[at + rng.choice([0, 0, 1, 9]) :]
    return text


@pytest.mark.parametrize("write", [write_fighter, write_markdown, write_bbcode])
@pytest.mark.slow
def test_damaged_text_is_read_or_refused_but_never_crashes(write):
    rng, text, outcomes = Random(1), write(juno(), BOOK), set()
    for _ in range(200):
        try:
            fighter = read_fighter(damaged(text, rng))
        except Unreadable:
            outcomes.add("refused")
        else:
            review(fighter.build, fighter.rulebook)
            outcomes.add("read")
    assert outcomes == {"read", "refused"}


FIELDS = [*Build.model_fields, "homebrew", "campaign_groove"]
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | keys,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["id", "entries", "maneuvers", "punch"]), inner),
    max_leaves=6,
)


@settings(max_examples=200)
@given(st.sampled_from(FIELDS), anything, st.binary(max_size=40))
def test_any_value_in_any_field_is_read_or_refused(field, value, noise):
    for data in (json.dumps(JUNO | {field: value}), noise):
        with suppress(Unreadable):
            assert read_fighter(data).build.name
