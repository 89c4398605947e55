from itertools import product
from xml.etree import ElementTree

import pytest

from campaigns.rulebook.animations import animation_names
from characters.figures import Look, anchors
from characters.figures.animations import Held, Key, animation, animations, place_of, reach, victim_place, win_of
from characters.figures.cards import PARTNER, draw_card, layers
from characters.figures.effects import box, draw_effect, effects, elements, is_elemental
from characters.figures.poses import poses, stances

SMALL, HUGE = Look(build="youth"), Look(build="giant")
KEYS = [key for each in animations().values() for key in each.keys]


def fills(svg):
    return {path.get("fill") for path in ElementTree.fromstring(svg).iterfind(".//{*}path")}


def test_every_name_that_a_maneuver_may_use_is_animated_and_every_attack_lands():
    assert animation_names().keys() <= animations().keys()
    assert [
        id_ for id_, each in animation_names().items() if each.kind == "attack" and animation(id_).contact is None
    ] == []


def test_animations_name_only_what_exists_and_use_every_pose():
    posed = {pose for each in animations().values() for pose in each.poses} | {k.victim.pose for k in KEYS if k.victim}
    drawn = {key.effect for key in KEYS} | {each.projectile for each in animations().values()}

    assert posed == {"stance", *poses()}
    assert drawn <= {None, *effects()}
    assert {each.reaction for each in animations().values()} <= animations().keys()


@pytest.mark.parametrize("look", [SMALL, HUGE], ids=["small", "huge"])
def test_a_blow_lands_in_front_of_the_attacker(look):
    attacks = (animation(id_) for id_, each in animation_names().items() if each.kind == "attack")
    assert [each.id for each in attacks if each.id != "nova" and reach(each, look) < 40] == []


@pytest.mark.parametrize(("look", "victim"), list(product([SMALL, HUGE], repeat=2)))
def test_a_victim_is_in_the_hand_whatever_their_sizes(look, victim):
    key = Key(pose="lift", ms=1, y=300, victim=Held(pose="held", by="chest", at="far_hand"))
    place, (x, y) = victim_place(key, look, victim), anchors(victim, "held").chest
    assert (place.x - x, y - place.y) == anchors(look, "lift").far_hand


@pytest.mark.parametrize(("look", "victim"), [(SMALL, HUGE), (HUGE, SMALL)], ids=["small", "huge"])
def test_no_victim_is_put_through_the_floor(look, victim):
    for key in (key for key in KEYS if key.victim):
        place = victim_place(key, look, victim)
        lowest = max(place_of(victim, key.victim, at)[1] for at in ("head", "hip", "near_foot", "far_foot"))
        assert place.y + key.y - lowest >= 0, key


def test_an_anchor_follows_the_flip_and_the_turn():
    (hip_x, hip_y), (x, y) = anchors(Look(), "jab").hip, anchors(Look(), "jab").far_hand
    assert place_of(Look(), Key(pose="jab", ms=1, flip=True), "far_hand") == (-x, y)
    assert place_of(Look(), Key(pose="jab", ms=1, turn=90), "far_hand") == (hip_x - (y - hip_y), hip_y + (x - hip_x))


def test_fighters_celebrate_in_different_ways_but_a_palette_swap_in_the_same():
    assert len({win_of(Look(stance=stance)).id for stance in stances()}) >= 4
    assert win_of(Look(main="#000000")) == win_of(Look())


@pytest.mark.parametrize("effect", effects())
def test_an_effect_differs_by_element_and_takes_the_ki_colour_only_if_it_is_made_of_ki(effect):
    drawn = {draw_effect(effect, element, "#12ab34") for element in elements()}

    assert len(drawn) == (len(elements()) if is_elemental(effect) else 1)
    for svg in drawn:
        assert ("#12ab34" in fills(svg)) == is_elemental(effect)
        assert ElementTree.fromstring(svg).get("viewBox") == " ".join(map(str, box(effect)))


def test_every_move_has_a_card_of_its_own():
    cards = {id_: draw_card(Look(), animation(id_)) for id_ in animation_names()}
    assert all(fills(card) for card in cards.values())
    assert len(set(cards.values())) >= len(cards) - 2  # a catch begins as a parry


def test_a_card_shows_the_victim_the_blast_or_the_weapon_that_the_move_needs():
    look = Look(ki_colour="#12ab34")
    assert PARTNER.main in fills(draw_card(look, animation("piledriver")))
    assert "#12ab34" in fills(draw_card(look, animation("fireball")))
    assert not {PARTNER.main, "#12ab34"} & fills(draw_card(look, animation("jab")))
    assert draw_card(look, animation("slash")) == draw_card(Look(weapon="sword"), animation("slash"))


def test_a_card_in_outline_has_no_colour():
    for id_ in ("fireball", "suplex", "roundhouse"):
        assert fills(draw_card(Look(), animation(id_), outline=True)) <= {"#ffffff", "#14101f", "none"}


def test_a_hidden_fighter_leaves_only_the_effect():
    vanish = animation("vanish")
    assert [len(layers(Look(), vanish, key)) for key in vanish.keys] == [1, 1, 1, 0, 2]
