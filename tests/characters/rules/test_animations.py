from dataclasses import replace

import pytest

from campaigns.rulebook import CatalogueError, HouseRules, core_rulebook
from campaigns.rulebook.animations import THE_WEAPONS_OWN, animation_names
from campaigns.rulebook.modules import modules
from characters.rules import Sheet, make_sheet
from characters.rules.animations import animation_name, animation_names_of_hits
from combat.engine import NpcMove
from combat.npcs import move_lists
from tests.characters.rules.fighters import juno, rules

FANG = {"name": "Fang", "summary": "Ours.", "tier": "special", "ap": 3, "av": "force + punch", "damage": 6, "move": 1}


def moves_of(*picks, house=None):
    return make_sheet(juno(maneuvers=list(picks)), rules(house and HouseRules(entries=house), weapons=True)).moves


def test_every_maneuver_weapon_form_and_listed_npc_move_names_an_animation():
    book, dojo = core_rulebook(), modules()["dojo"].catalogue
    named = {id: entry.animation for section in ("maneuvers", "weapons") for id, entry in book.whole(section).items()}
    lore = (dojo["forms"] | dojo["arts"]).items()
    named |= {f"dojo {id}": each["variant"].get("animation") for id, each in lore if "variant" in each}
    named |= {move.name: move.animation for each in move_lists().values() for move in each.moves}

    assert len(named) > 170
    assert [id for id, animation in named.items() if animation not in animation_names()] == []


def test_an_animation_gives_way_only_to_other_attacks():
    for each in animation_names().values():
        others = {each.again, each.heavy, each.aerial, each.armed} - {"", THE_WEAPONS_OWN}
        assert all(animation_names()[id].kind == "attack" for id in others)


@pytest.mark.parametrize(
    ("picks", "expected"),
    [
        ([{"id": "rising-uppercut"}], "rising-uppercut"),
        ([{"id": "ki-blast"}], "fireball"),
        ([{"id": "ki-blast", "upgrades": ["aura"]}], "nova"),
        ([{"id": "ki-blast", "upgrades": ["geyser"]}], "geyser"),
        ([{"id": "ki-blast", "upgrades": ["ki-burst"]}], "ki-burst"),
        ([{"id": "ki-blast", "upgrades": ["physical"]}], "throw-star"),
        ([{"id": "body-missile", "upgrades": ["rising"]}], "rising-missile"),
        ([{"id": "ki-blast"}, {"id": "mega-attack", "of": "ki-blast"}], "beam"),
        ([{"id": "hurl"}, {"id": "mega-attack", "of": "hurl"}], "press-throw"),
        ([{"id": "spear"}], "thrust"),
        ([{"id": "sword"}, {"id": "rising-uppercut", "weapon": "sword"}], "rising-slash"),
        ([{"id": "combo", "parts": ["punch", "throw"]}], "shoulder-throw"),
    ],
)
def test_a_move_is_animated_as_what_it_was_made_from(picks, expected):
    assert animation_name(moves_of(*picks)[picks[-1]["id"]]).id == expected


def test_a_combo_varies_a_blow_that_it_repeats():
    combo = moves_of({"id": "super-combo", "parts": ["punch", "punch", "kick", "punch"]})["super-combo"]
    assert [each.id for each in animation_names_of_hits(combo)] == ["jab", "straight", "front-kick", "hook"]


def test_a_basic_attack_changes_off_a_jump_and_with_weight_behind_it():
    kick = moves_of()["kick"]
    assert animation_name(kick, airborne=True).id == "jump-kick"
    assert animation_name(kick.using([kick.option("heavy-strike")])).id == "roundhouse"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "straight"),
        ({"av": "best + kick"}, "front-kick"),
        ({"av": "best + kick", "posture": "crouching"}, "sweep"),
        ({"posture": "aerial"}, "jump-punch"),
        ({"type": "grapple", "effects": {"hold": 2}}, "bear-hug"),
        ({"type": "ki", "range": 8}, "fireball"),
        ({"kind": "defense", "effects": {"block": 1}}, "block"),
        ({"animation": "headbutt"}, "headbutt"),
    ],
)
def test_homebrew_has_what_was_picked_or_what_suits_it(changes, expected):
    moves = moves_of({"id": "fang"}, house={"maneuvers": {"fang": FANG | changes}})
    assert animation_name(moves["fang"]).id == expected


@pytest.mark.parametrize(("animation", "cause"), [("moonwalk", "no animation “moonwalk”"), ("roll", "kind defense")])
def test_a_wrong_animation_is_refused_on_loading(animation, cause):
    with pytest.raises(CatalogueError, match=cause):
        HouseRules(entries={"maneuvers": {"fang": FANG | {"animation": animation}}}).apply()
    with pytest.raises(ValueError, match=cause):
        NpcMove(name="Fang", animation=animation)


def test_a_stored_sheet_names_only_the_animations_that_differ_from_the_books():
    plain = make_sheet(juno(), rules())
    changed = make_sheet(juno(), rules(HouseRules(entries={"maneuvers": {"punch": {"animation": "chop"}}})))

    assert "animation" not in str(plain.to_json())
    assert animation_name(Sheet.from_json(plain.to_json()).moves["sweep"]).role == "sweep"
    assert animation_name(Sheet.from_json(changed.to_json()).moves["punch"]).id == "chop"


def test_an_npc_move_without_one_goes_by_its_numbers_and_not_by_a_namesake_of_another_kind():
    assert animation_name(NpcMove(name="Mule Kick", ap=2).as_move()).id == "front-kick"
    assert animation_name(NpcMove(name="Dash", ap=2).as_move()).id == "straight"
    assert animation_name(replace(NpcMove(name="Hop", kind="movement").as_move(), animation="gone")).id == "dash"
