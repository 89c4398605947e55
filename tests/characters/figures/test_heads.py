"""Faces, ages, hair and headgear, judged from the paths that are drawn."""

import itertools

import pytest

from characters.figures import Look, draw, parts
from characters.figures.builds import builds
from characters.figures.files import read
from characters.figures.heads import draw_behind, draw_head
from characters.figures.heads.colours import lightness
from characters.figures.heads.faces import expressions, faces, fitted
from characters.figures.heads.head import headgear
from characters.figures.marks import Figure
from characters.figures.pen import INK, Pen, outlines, shade
from characters.figures.pose import Pose
from characters.figures.poses import poses
from characters.figures.rig import STAGE, Rig
from tests.characters.figures.drawn import Drawn

HAIR = list(parts.names("hair"))
GREEN = read("hair_colours")["green"]["colour"]


def head(pose=None, **look):
    """A head alone, and its space."""
    look, pen = Look(**look), Pen()
    figure = Figure(look, Rig(builds()[look.build], Pose(spine=(0, 0, 0), **pose or {})), pen)
    draw_behind(figure)
    draw_head(figure)
    return pen, figure.rig.head


def paths(pose=None, **look):
    return tuple(head(pose, **look)[0].paths)


def seen(places, pose=None, **look):
    """The colours on top at these places of the head."""
    pen, space = head(pose, **look)
    drawn = Drawn(pen.svg(STAGE))
    return {fill for at in itertools.starmap(space, places) for fill in drawn.fills_at((at.real, at.imag))[-1:]}


@pytest.mark.parametrize("field", ["face", "age", "skin", "hair", "hair_colour", "facial_hair", "headgear"])
def test_each_choice_gives_a_portrait_of_its_own(field):
    choices = parts.names(field)
    assert len({draw(Look(**{field: id_}), crop="face") for id_ in choices}) == len(choices)


@pytest.mark.parametrize("feature", ["jaw", "eye", "brow", "mouth"])
def test_no_two_faces_share_a_feature(feature):
    assert len({getattr(face, feature) for face in faces().values()}) == len(faces())


def test_no_two_faces_share_a_nose():
    assert len({face.marks["nose"] for face in faces().values()}) == len(faces())


def test_every_face_shows_every_expression_at_every_age():
    cases = list(itertools.product(faces(), expressions(), parts.names("age")))
    drawn = {paths({"face": expression}, face=face, age=age, hair="bald") for face, expression, age in cases}
    assert len(drawn) == len(cases)


def test_every_pose_names_an_expression():
    assert {pose.face for pose in poses().values()} <= expressions().keys()


@pytest.mark.parametrize("gaze", ["ahead", "away"])
def test_all_headgear_shows_on_all_hair(gaze):
    for hair in HAIR:
        assert len({paths({"gaze": gaze}, hair=hair, headgear=id_) for id_ in headgear()}) == len(headgear()), hair


@pytest.mark.parametrize("hair", HAIR)
def test_a_hat_leaves_no_hair_above_its_rim(hair):
    pen, space = head({"wind": (-40, 0)}, hair=hair, hair_colour="green", headgear="beanie")
    pen.paths = [path for path in pen.paths if path[1] in {GREEN, shade(GREEN)}]
    if pen.paths:
        assert Drawn(pen.svg(STAGE)).bounds[1] >= space(0, -41).imag
    else:
        assert hair in {"bald", "buzz", "mohawk", "flat-top"}  # the sides are shaved


@pytest.mark.parametrize("hat", [id_ for id_, gear in headgear().items() if gear.covers])
@pytest.mark.parametrize("gaze", ["ahead", "away"])
def test_a_hat_hides_the_top_of_the_head(hat, gaze):
    crown = [(-21, -40), (-12, -48), (2, -53), (14, -49), (22, -43)]
    skin = read("skins")["jade"]["colour"]
    bare = {skin, shade(skin), GREEN, shade(GREEN)}
    look = {"skin": "jade", "hair": "afro", "hair_colour": "green"}
    assert not seen(crown, {"gaze": gaze}, headgear=hat, **look) & bare


@pytest.mark.parametrize("face", faces())
def test_beards_and_masks_follow_the_jaw(face):
    standard, own = (outlines(faces()[id_].jaw)[0] for id_ in ("bold", face))
    for (x, y, *_), (own_x, own_y, *_) in zip(standard, own, strict=True):
        assert abs(fitted(face, complex(x, y)) - complex(own_x, own_y)) < 0.2


@pytest.mark.parametrize("hair", ["long", "ponytail", "braid", "locs", "twin-tails", "beaded-braids"])
def test_long_hair_trails_in_the_wind(hair):
    still, blown = (head({"wind": wind}, hair=hair)[0].box() for wind in ((0, 0), (-90, 1)))
    assert blown.x < still.x - 15


def test_the_back_of_the_head_has_no_eyes():
    iris = faces()["keen"].eye.iris
    assert iris in {fill for _, fill in paths(face="keen")}
    assert iris not in {fill for _, fill in paths({"gaze": "away"}, face="keen")}


def test_age_greys_hair_unless_it_is_dyed():
    def keeps(colour):
        return read("hair_colours")[colour]["colour"] in {fill for _, fill in paths(age="old", hair_colour=colour)}

    assert keeps("green")
    assert not keeps("ginger")


@pytest.mark.parametrize("skin", read("skins").values(), ids=list(read("skins")))
def test_ink_shadow_and_highlight_stand_apart_on_every_skin(skin):
    steps = [lightness(colour) for colour in (INK, shade(skin["colour"]), skin["colour"], skin["shine"])]
    assert all(lighter - darker > 0.06 for darker, lighter in itertools.pairwise(steps))
