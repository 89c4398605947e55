"""Quick starts, style guides and random fighters."""

from random import Random

import pytest
from pydantic import ValidationError

from campaigns.rulebook import core_rulebook
from characters.rules import make_sheet, review
from characters.rules.random_fighter import random_fighter
from characters.rules.ready import NotOffered, StyleGuide, quick_start, quick_starts, style_guides
from tests.characters.rules.fighters import HOMEBREW, rules

IDS = [start.id for start in quick_starts()]
STRICT_CAMPAIGNS = {
    "no ki": {"no_ki": True},
    "minimums": {"least_skills": 5, "least_hooks": 2},
    "character points": {"character_points": True, "least_skills": 3, "least_hooks": 1},
    "bans": {"banned": ("maneuvers/combo", "techniques/kick", "foci/attack", "motivations/hero", "traits/poverty")},
}


def assert_complete(id, rulebook, level):
    verdict = review(quick_start(id, rulebook, level), rulebook)
    assert (verdict.problems, verdict.reminders) == ((), ()), (id, level)


@pytest.mark.parametrize("level", range(6))
def test_every_quick_start_is_legal_and_complete_at_every_level(level):
    for id in IDS:
        assert_complete(id, rules(weapons=True), level)


@pytest.mark.parametrize(("place", "groove"), list(enumerate(core_rulebook().grooves)))
@pytest.mark.slow
def test_and_in_every_groove_with_the_levels_taken_in_turn(place, groove):
    for turn, id in enumerate(IDS, place):
        assert_complete(id, rules(groove=groove, weapons=True), turn % 6)


@pytest.mark.parametrize("campaign", STRICT_CAMPAIGNS)
@pytest.mark.parametrize("level", [0, 3])
@pytest.mark.slow
def test_ready_and_random_fighters_follow_the_campaigns_rules(campaign, level):
    rulebook = rules(weapons=True, **STRICT_CAMPAIGNS[campaign])
    for seed, id in list(enumerate(IDS))[level % 2 :: 2]:  # the two levels share them out
        for build in (quick_start(id, rulebook, level), random_fighter(rulebook, level, Random(seed))):
            verdict = review(build, rulebook)
            assert not verdict.problems, build
            assert build.motivation
            assert verdict.budgets[-1].left <= 1, build  # one character point buys nothing


def test_the_twelve_fight_in_twelve_ways_and_on_even_terms():
    rulebook = rules(weapons=True)
    sheets = [make_sheet(quick_start(id, rulebook, 1), rulebook) for id in IDS]
    assert len({frozenset(move.id for move in s.moves.values() if move.tier == "special") for s in sheets}) == 12
    for sheet in sheets:
        for kind in ("attack", "defense"):
            assert 11 <= max(move.av.total for move in sheet.moves.values() if move.kind == kind) <= 14, sheet.name


def test_a_campaign_without_weapons_does_not_offer_the_armed():
    assert set(IDS) - {start.id for start in quick_starts(rules())} == {"swordsman", "staff-fighter"}
    assert len(quick_starts(rules(weapons=True, banned=("weapons/staff",)))) == 11
    with pytest.raises(NotOffered, match="fights with a weapon"):
        quick_start("swordsman", rules(), 1)
    with pytest.raises(NotOffered):
        quick_start("wizard", rules(), 1)


def test_the_alpha_grooves_free_picks_are_placed():
    build = quick_start("boxer", rules(groove="alpha"), 0)
    assert [pick.id for pick in build.maneuvers].count("mega-attack") == 2
    assert sum("super-counter" in pick.upgrades for pick in build.maneuvers) == 1


def test_a_seed_gives_the_same_fighter_again():
    first, again, other = (random_fighter(rules(), 1, Random(seed)) for seed in (7, 7, 8))
    assert first == again != other


@pytest.mark.slow
def test_every_catalogue_entry_is_taken_by_some_legal_random_fighter():
    rulebook = rules(HOMEBREW, weapons=True, ultimates=True, own_groove=True, groove="alpha")
    sections = ("maneuvers", "weapons", "upgrades", "traits", "foci", "motivations", "grooves")
    untaken = {(section, id) for section in sections for id in rulebook.section(section)}
    for seed in range(1000):
        build = random_fighter(rulebook, 2, Random(seed))
        assert not review(build, rulebook).problems, seed
        sheet = make_sheet(build, rulebook)
        untaken -= {("maneuvers", id) for move in sheet.moves.values() for id in (move.id, *move.based_on)}
        untaken -= {("weapons", pick.id) for pick in build.maneuvers}
        untaken -= {("upgrades", id) for pick in build.maneuvers for id in pick.upgrades}
        untaken -= {("traits", trait.id) for trait in build.traits} | {("foci", id) for id in build.foci}
        untaken -= {("motivations", build.motivation), ("grooves", build.groove)}
        if not untaken:
            break
    assert not untaken


def test_there_are_eighteen_style_guides_and_only_the_armed_use_melee():
    assert len(style_guides()) == 18
    assert all(("melee" in guide.techniques) == guide.needs_weapons for guide in style_guides())


def test_a_style_guide_cannot_suggest_what_the_catalogue_lacks():
    with pytest.raises(ValidationError, match="there is no moon-kick"):
        StyleGuide.model_validate(style_guides()[0].model_dump() | {"maneuvers": ["moon-kick"]})
