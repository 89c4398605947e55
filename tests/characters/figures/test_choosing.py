from collections import Counter
from hashlib import sha256
from itertools import combinations

import pytest

from campaigns.rulebook import HouseRules, Options
from characters.figures import Look, parts
from characters.figures.builds import builds
from characters.figures.choosing import (
    archetypes,
    cast,
    default_look,
    hand_picked,
    palette_swap,
    population,
    random_look,
)
from characters.figures.files import read
from characters.figures.palettes import distance
from characters.rules.looks import look_of
from characters.rules.ready import quick_start
from characters.rules.ready.loading import load
from characters.rules.ready.quick_starts import QuickStart
from characters.rules.ready.styles import StyleGuide
from combat.npcs.move_lists import move_lists
from thrash_site.modules.cinematic.rules.opposition import ready_encounter, tiers

STARTS = [*load("quick_starts", QuickStart), *load("villains", QuickStart)]


def is_woman(look):
    return "woman" in builds()[look.build].tags


def test_everyone_who_comes_with_the_game_is_hand_picked():
    """Sparring partners and the demo's fighters are quick starts."""
    colours = (
        {start.name: (start.profile.color, start.profile.accent) for start in STARTS}
        | {each.name: (each.color, each.accent) for each in move_lists().values()}
        | {tier.name: (tier.color, "") for tier in tiers().values()}
        | {foe.name: (tiers()[foe.tier].color, "") for foe in ready_encounter().foes}
    )
    assert {name: character.colours for name, character in cast().items()} == colours
    for name, (color, accent) in colours.items():
        assert default_look(name, "", color, accent) == hand_picked(name)


def test_a_quick_start_has_their_own_look_and_the_weapon_that_they_own():
    for start in (each for each in STARTS if each.id in {"zoner", "swordsman", "staff-fighter"}):
        assert look_of(quick_start(start.id, HouseRules().apply(Options(weapons=True)), 1)) == hand_picked(start.name)


def test_the_cast_is_varied():
    looks = [character.look for character in cast().values()]
    assert 1 / 3 < sum(map(is_woman, looks)) / len(looks) < 2 / 3
    assert {look.build for look in looks} == parts.names("build").keys()
    assert {look.age for look in looks} == parts.names("age").keys()
    assert {look.skin for look in looks} >= {*population().skins}


def test_a_recoloured_character_keeps_the_rest_of_their_look():
    usual = hand_picked("Dr Ilse Aurora")
    assert default_look("Dr Ilse Aurora", "", "#aa0000", "#b388ff") == usual.model_copy(update={"main": "#aa0000"})


@pytest.mark.parametrize(
    ("name", "style", "outfits"),
    [
        ("Ann", "Shotokan Karate", {"gi", "torn-gi"}),
        ("Ann", "muay-thai", {"ring"}),
        ("Ann", "Kick Boxing", {"ring"}),
        ("Ann", "Sumō, and a little boxing", {"loincloth"}),
        ("Red Ninja", "", {"shadow"}),
        ("Red Ninja", "Capoeira", {"capoeira"}),
    ],
)
def test_a_default_look_follows_the_style_or_else_the_name(name, style, outfits):
    assert default_look(name, style).outfit in outfits


def test_every_style_in_the_builder_has_its_own_clothes():
    for style in load("styles", StyleGuide):
        looks = [(default_look(f"{n}", style.name), default_look(f"{n}")) for n in range(5)]
        assert any(styled != plain for styled, plain in looks), style.name


def test_a_default_look_has_their_colours_and_weapon():
    look = default_look("Ann", "Kenjutsu", "#123456", "#abcdef", "katana")
    assert (look.main, look.accent, look.weapon) == ("#123456", "#abcdef", "katana")
    assert default_look("Ann", weapon="ladle").weapon == "none"


def test_a_default_look_takes_hints_from_the_name():
    assert all(is_woman(default_look(name)) for name in ("Lady Iron", "Mika", "Yuriko Abe", "Jane Doe"))
    assert not any(is_woman(default_look(name)) for name in ("Mr Rose", "Bruno", "King Cobra", "Joshua"))
    assert default_look("Old Tom").age == "old"


@pytest.mark.parametrize("name", ["", " ", "龍", "\ud800", "x" * 1000])
def test_any_name_has_a_default_look(name):
    assert default_look(name, name).build in builds()


def test_default_looks_never_change():
    """They are not stored, so another digest means that people's fighters would change on an upgrade."""
    styles = [each.words.partition(" ")[0] for each in archetypes().values() if each.words]
    looks = [default_look(f"Fighter {n} {style}", style) for style in ("", *styles) for n in range(20)]
    values = [[getattr(look, field) for field in (*sorted(parts.FILES), "main", "second", "accent")] for look in looks]
    assert sha256(repr(values).encode()).hexdigest()[:12] == "0f0916078e7f"


def test_every_id_that_may_be_chosen_exists():
    lists = {"outfits": "outfit", "stances": "stance", "elements": "element", "weapons": "weapon", "faces": "face"}
    lists |= {"skins": "skin"}
    lists |= {"hair_colours": "hair_colour"} | {field: field for field in ("headgear", "hair", "facial_hair", "extras")}
    people = population()
    for entry in (*archetypes().values(), *people.sexes.values(), *people.ages.values()):
        for name, field in lists.items():
            assert {*" ".join(getattr(entry, name, ())).split()} <= parts.names(field).keys()


def test_surprises_are_varied_and_coherent():
    looks = [random_look(seed) for seed in range(1500)]
    assert random_look(7) == looks[7]
    assert {look.outfit for look in looks} == parts.names("outfit").keys()
    assert Counter(look.outfit for look in looks).most_common(1)[0][1] < 150
    assert 600 < sum(map(is_woman, looks)) < 900
    for look in looks:
        assert read("faces")[look.face]["suits"] in {"any", "woman" if is_woman(look) else "man"}
        assert look.facial_hair == "none" or not is_woman(look)
        assert distance(look.main, read("skins")[look.skin]["colour"]) > 60


def test_nine_copies_of_anyone_differ_clearly_and_only_in_colour():
    colours = {"main", "second", "accent"}
    for look in (Look(main="#000000"), *(character.look for character in cast().values())):
        copies = [palette_swap(look, n) for n in range(9)]
        assert copies[0] == look
        assert min(distance(one.main, other.main) for one, other in combinations(copies, 2)) > 75
        assert all(copy.model_dump(exclude=colours) == look.model_dump(exclude=colours) for copy in copies)


def test_any_number_of_copies_can_be_swapped():
    assert palette_swap(Look(), 10**9).main != palette_swap(Look(), 10**9 + 1).main
