from itertools import pairwise, product

import pytest

from characters.figures import STAGE, Look, anchors, draw, parts
from characters.figures.body import ARM_SLOTS, LEG_SLOTS, TORSO_SLOTS
from characters.figures.builds import builds
from characters.figures.drawing import sketch
from characters.figures.files import read
from characters.figures.marks import shape
from characters.figures.outfits import garments, outfits, worn
from characters.figures.palettes import PALETTES, distance, trimmings
from characters.figures.pen import INK, outlines, shade
from characters.figures.pose import Pose
from characters.figures.poses import poses
from characters.figures.rig import Rig
from tests.characters.figures.drawn import Drawn

OUTFITS, EXTRAS = list(parts.names("outfit")), list(parts.names("extras"))
ARMS_OUT = Pose(near_arm=(-120, -120), far_arm=(120, 120))
SKIN = shade(read("skins")[Look().skin]["colour"])


def covered_with(drawn, at):
    """The colour of the last solid drawn at a place, as its shadow: the fill that follows its ink."""
    fills = drawn.fills_at((at.real, at.imag))
    return [fill for before, fill in pairwise(fills) if before == INK][-1]


def test_every_garment_is_worn_and_draws_in_slots_that_exist():
    listed = {
        line.split()[0] for file in ("outfits", "extras") for each in outfits(file).values() for line in each.wears
    }
    assert listed == garments().keys()
    for id_, garment in garments().items():
        assert garment.marks.keys() <= {*ARM_SLOTS, *LEG_SLOTS, *TORSO_SLOTS}, id_
        assert {drape.slot for drape in garment.drapes} <= {*TORSO_SLOTS}, id_
        for marks in (*garment.marks.values(), *(drape.marks for drape in garment.drapes)):
            strokes = [one for mark in marks if mark.strokes for one in outlines(shape(mark.strokes))]
            assert {len(one) for one in strokes} <= {3}, id_


@pytest.mark.parametrize("turn", [30, 150], ids=["front", "back"])
def test_no_two_outfits_draw_alike(turn):
    assert len({draw(Look(outfit=outfit), Pose(turn=turn)) for outfit in OUTFITS}) == len(OUTFITS) >= 18


def test_every_extra_changes_the_drawing():
    drawings = {draw(Look(outfit="tights", extras=extras)) for extras in [(), *zip(EXTRAS)]}
    assert len(drawings) == len(EXTRAS) + 1 > 10


@pytest.mark.slow
@pytest.mark.parametrize("extras", [EXTRAS[:12], EXTRAS[12:24], EXTRAS[-12:]])
def test_extras_stay_on_the_stage_on_the_largest_build(extras):
    look = Look(build="giant", outfit="robe", extras=extras)
    for name in ("uppercut", "flip-kick", "down", "launched", "back-turned", "torpedo", "sweep"):
        x, y, width, height = sketch(look, name).box()
        assert STAGE.x < x < x + width < STAGE.x + STAGE.width, name
        assert STAGE.y < y < y + height < STAGE.y + STAGE.height, name


@pytest.mark.slow
@pytest.mark.parametrize("build", ["athlete-woman", "heavy-woman", "youth"])
def test_every_outfit_covers_the_chest_of_a_woman_or_a_youth(build):
    torso = Rig(builds()[build], ARMS_OUT).torso
    for outfit in OUTFITS:
        drawn = Drawn(draw(Look(build=build, outfit=outfit), ARMS_OUT))
        assert SKIN not in {covered_with(drawn, torso(x, 84)) for x in (-8, 36)}, outfit


def test_a_man_in_the_ring_has_no_top():
    drawn = Drawn(draw(Look(outfit="ring"), ARMS_OUT))
    assert covered_with(drawn, Rig(builds()["athlete"], ARMS_OUT).torso(-8, 84)) == SKIN


@pytest.mark.parametrize("outfit", ["school-skirt", "robe", "tunic"])
@pytest.mark.parametrize("pose", ["roundhouse", "axe-high", "flip-kick", "launched"])
def test_a_skirt_keeps_the_thighs_covered_in_kicks_and_falls(outfit, pose):
    rig = Rig(builds()["lithe"], poses()[pose])
    drawn = Drawn(draw(Look(build="lithe", outfit=outfit, extras=["gauntlets"]), pose))
    for leg in (rig.near_leg, rig.far_leg):
        assert covered_with(drawn, leg.upper(0, 45)) != SKIN


def test_a_coat_keeps_off_the_face_of_someone_who_is_down():
    for outfit in ("coat", "tailcoat", "tunic"):
        look = Look(outfit=outfit, extras=["cape", "apron"], hair="bald")
        fills = Drawn(draw(look, "down")).fills_at(anchors(look, "down").head)
        assert not {shade(look.main), shade(look.accent)} & {*fills}


def test_an_extra_takes_the_place_of_what_was_worn_there():
    assert [each.paints for each in worn("coat", ()) if each.place == "hands"] == [{"hand": "trim"}]
    assert [each.hides for each in worn("coat", ("boxing-gloves",)) if each.place == "hands"] == [{"hand"}]


def test_a_mechanical_arm_has_no_sleeve_and_leaves_the_other_arm_alone():
    look = Look(outfit="suit", extras=["mechanical-arm"])
    drawn, at = Drawn(draw(look, ARMS_OUT)), anchors(look, ARMS_OUT)
    assert shade(look.main) in drawn.fills_at(at.far_elbow)
    assert shade(look.main) not in drawn.fills_at(at.near_elbow)
    assert SKIN in drawn.fills_at(at.far_hand)
    assert SKIN not in drawn.fills_at(at.near_hand)


COLOURS = ["#" + "".join(channels) for channels in product(("00", "40", "80", "c0", "ff"), repeat=3)]


def test_gloves_stand_out_against_any_top_even_when_all_three_colours_are_one():
    for colour in COLOURS:
        colours = trimmings(colour, colour, colour)
        assert min(distance(colours[name], colours["main"]) for name in ("trim", "glove", "steel")) > 60, colour


def test_any_cloth_differs_from_its_shadow_and_the_shadow_from_the_ink():
    for colour in COLOURS:
        cloth = trimmings(colour, colour, colour)["main"]
        assert distance(cloth, shade(cloth)) > 20, colour
        assert distance(shade(cloth), INK) > 20, colour


def test_the_colours_of_a_palette_can_be_told_apart():
    for name, main, second, accent in PALETTES:
        assert min(distance(main, accent), distance(second, accent)) > 60, name
