"""“Describe your fighter”, without the pages."""

from itertools import cycle
from random import Random

import pytest

from campaigns.rulebook import Options, core_rulebook
from campaigns.rulebook.animations import animation_names
from campaigns.rulebook.house import HouseRules
from characters.figures.effects import elements
from characters.rules import make_sheet, review
from characters.rules.commands import Write
from characters.rules.party import best_values, wide_gaps
from characters.rules.ready import NotOffered, names, quick_start, quick_starts, style_guides
from characters.rules.ready.described import described_fighter
from characters.rules.ready.descriptions import Choices, Description, archetypes

ROUNDS = 1  # raise it for a longer search
BOOK = core_rulebook()
ARMED = BOOK.with_options(Options(weapons=True))
CLASSIC_THREE = ("ki-blast", "rising-uppercut", "spinning-multi-kick")
SKY_HOOK = {"name": "Sky Hook", "summary": "Up.", "tier": "special", "ap": 3, "av": "precision + acrobatics"} | {
    "damage": "8",
    "effects": {"counters-aerial": 1},
}


def describe(*moves, rulebook=BOOK, level=1, archetype="all-rounder", style="karate", seed=1):
    description = Description(
        next(each for each in archetypes() if each.id == archetype),
        next(each for each in style_guides() if each.id == style),
        tuple(rulebook.maneuvers[id] for id in moves),
    )
    return described_fighter(description, rulebook, level, Random(seed))


def any_rules(rng, groove):
    switches = ("weapons", "no_ki", "character_points", "ultimates", "one_conversion", "uncapped_combos", "own_groove")
    options = {name: rng.random() < 0.3 for name in switches} | {
        "least_skills": rng.choice((0, 0, 3, 20)),
        "least_hooks": rng.choice((0, 1, 2)),
        "av_cap": rng.choice((None, None, 5, 12)),
        "modules": rng.choice(((), (), ("dojo",), ("drama-dice", "cinematic"))),
    }
    sections = ("maneuvers", "techniques", "traits", "upgrades", "weapons", "foci", "motivations")
    share = rng.choice((0, 0.1, 0.5))
    banned = [f"{section}/{id}" for section in sections for id in BOOK.section(section) if rng.random() < share]
    entries = {"maneuvers": {"house-sky-hook": SKY_HOOK, "ki-blast": {"super": rng.choice((0, 0, 15))}}}
    if rng.random() < 0.3:
        poor = {"specials": rng.randint(0, 2), "technique_points": rng.choice((0, 2, 60)), "support_traits": 1}
        entries["levels"] = {str(level): poor for level in BOOK.levels}
    return HouseRules(entries=entries, banned=banned).apply(Options(groove=groove, **options))


@pytest.mark.slow
@pytest.mark.parametrize("groove", BOOK.grooves)
def test_under_any_rules_the_fighter_is_legal_or_the_reason_is_given(groove):
    rng, made = Random(groove), 0
    for level in [*BOOK.levels] * ROUNDS:
        rulebook = any_rules(rng, groove)
        choices = Choices(rulebook, level)
        moves = tuple(rng.sample(choices.specials, choices.most_moves))
        description = Description(rng.choice(archetypes()), rng.choice(style_guides()), moves)
        try:
            fighter = described_fighter(description, rulebook, level, rng)
        except NotOffered as refusal:
            reasons = (choices.why_not_style(description.style), "asks for at least", "the groove alone costs")
            assert any(reason and reason in str(refusal) for reason in reasons)  # noqa: PT017
            continue
        made += 1
        assert review(fighter.build, rulebook).problems == ()
        held = {move.id for move in make_sheet(fighter.build, rulebook).moves.values()}
        assert [each.partition(" is left out. ")[0] for each in fighter.left_out] == [
            move.name for move in moves if move.id not in held
        ]
    assert made


@pytest.mark.slow
def test_by_the_book_they_have_what_was_asked_for_and_keep_up_with_the_quick_starts():
    rng, starts = Random(14), [best_values(make_sheet(quick_start("all-rounder", ARMED, 1), ARMED))]
    for style, archetype in zip(style_guides() * ROUNDS, cycle(archetypes()), strict=False):
        moves = [entry.id for entry in rng.sample(Choices(ARMED, 1).specials, 3)]
        fighter = describe(*moves, rulebook=ARMED, archetype=archetype.id, style=style.id, seed=rng.random())
        sheet, found = make_sheet(fighter.build, ARMED), review(fighter.build, ARMED)

        assert (fighter.left_out, found.problems, found.reminders) == ((), (), ())
        assert min((hit.av.total for id in moves for hit in sheet.moves[id].hits), default=9) >= 9
        assert wide_gaps(best_values(sheet), starts) == []
        assert sheet.health.total >= 33
        assert any(move.tier == "super" for move in sheet.moves.values())


def test_each_is_someone_new():
    one, other = (describe(*CLASSIC_THREE, seed=seed).build for seed in (1, 2))

    for build in (one, other):
        shouts = [pick.name for pick in build.maneuvers if pick.id in (*CLASSIC_THREE, "mega-attack")]
        assert len(set(filter(None, shouts))) == 4
    assert one.name != other.name
    assert one.look != other.look
    assert one.profile.win_quote != other.profile.win_quote
    assert not set(names.flavour()["quotes"]) & {start.profile.win_quote for start in quick_starts()}


def test_moves_that_are_not_picked_come_from_the_archetype_and_style():
    build = describe(archetype="grappler", style="judo").build

    assert [pick.id for pick in build.maneuvers[:3]] == ["power-throw", "hurl", "leaping-power-throw"]


def test_homebrew_is_a_signature_move_like_any_other():
    rulebook = HouseRules(entries={"maneuvers": {"house-sky-hook": SKY_HOOK}}).apply()

    move = make_sheet(describe("house-sky-hook", rulebook=rulebook).build, rulebook).moves["house-sky-hook"]

    assert move.av.total >= 11
    assert move.name.split()[1] in names.flavour()["things"]["anti-air"]


def test_a_move_that_cannot_be_had_is_left_out_with_the_reason():
    soul = BOOK.with_options(Options(groove="soul"))

    assert describe(*CLASSIC_THREE, rulebook=soul).left_out == (
        "Ki Blast is left out. Ki Blast is not allowed in the Soul groove, which has no Ki maneuvers.",
    )
    assert describe(*CLASSIC_THREE, level=0).left_out[0].startswith("Spinning Multi-Kick is left out.")
    with pytest.raises(NotOffered, match="weapons option"):
        describe(style="kenjutsu")


def test_the_words_for_rolled_fighters_name_real_things():
    flavour = names.flavour()

    assert flavour["qualities"].keys() == elements().keys()
    assert flavour["things"].keys() <= {each.role for each in animation_names().values()}
    assert {line.partition(":")[0] for kind in ("hooks", "flaws", "skills") for line in flavour[kind]} <= {*BOOK.traits}
    assert set(flavour["motivations"]) <= set(BOOK.motivations)


def test_a_renamed_quick_start_loses_the_quote_unless_the_player_wrote_it():
    haru = quick_start("all-rounder", BOOK, 1)
    own = Write(field="win_quote", value="Mine.").apply(haru, BOOK)

    assert Write(field="name", value="Ayame").apply(haru, BOOK).profile.win_quote in names.flavour()["quotes"]
    assert Write(field="name", value=haru.name).apply(haru, BOOK) == haru
    assert Write(field="name", value="Ayame").apply(own, BOOK).profile.win_quote == "Mine."
