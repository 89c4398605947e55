"""A look in a pose, as an SVG document or as the places of its hands and feet."""

from typing import Literal, NamedTuple

from characters.figures.body import Body
from characters.figures.builds import builds
from characters.figures.look import Look
from characters.figures.marks import Figure
from characters.figures.pen import Box, Pen
from characters.figures.pose import Pose
from characters.figures.poses import pose_of
from characters.figures.rig import Rig

Crop = Literal["stage", "figure", "face"]
Place = tuple[int, int]

STAGE = Box(-520, -740, 1040, 800)  # every look in every pose fits. The figure stands on y = 0, around x = 0


class Anchors(NamedTuple):
    """Places in the units of `STAGE`."""

    near_hand: Place
    far_hand: Place
    near_foot: Place
    far_foot: Place
    near_elbow: Place
    far_elbow: Place
    near_knee: Place
    far_knee: Place
    head: Place
    chest: Place
    hip: Place
    weapon_tip: Place  # the hand that would hold it, if none is held


def _rig(look: Look, pose: str | Pose) -> Rig:
    return Rig(builds()[look.build], pose_of(look, pose) if isinstance(pose, str) else pose)


def sketch(look: Look, pose: str | Pose = "stance", *, outline: bool = False) -> Pen:
    """The figure's paths, to put in a larger picture: see `Pen.group` and `Pen.box`."""
    pen = Pen()
    Body(Figure(look, _rig(look, pose), pen)).draw()
    return pen


def draw(look: Look, pose: str | Pose = "stance", *, crop: Crop = "stage", outline: bool = False) -> str:
    """A whole SVG document of the figure, facing right. A name that is no pose's raises `UnknownPose`.

    The crop is `STAGE`, a tight box round the figure, or a square portrait. `outline` draws lines alone, to save ink.
    """
    pen = sketch(look, pose, outline=outline)
    if crop == "face":
        rig = _rig(look, pose)
        centre, size = rig.head(3, -24), 96 * rig.build.head
        return pen.svg(Box(centre.real - size / 2, centre.imag - size / 2, size, size))
    return pen.svg(STAGE if crop == "stage" else pen.box())


def anchors(look: Look, pose: str | Pose = "stance") -> Anchors:
    rig = _rig(look, pose)
    places = (
        rig.near_arm.end(0, 20),
        rig.far_arm.end(0, 20),
        rig.near_leg.end(14, 11),
        rig.far_leg.end(14, 11),
        rig.near_arm.middle,
        rig.far_arm.middle,
        rig.near_leg.middle,
        rig.far_leg.middle,
        rig.head(3, -22),
        rig.torso(8, 92),
        rig.hip,
        (rig.far_arm if rig.pose.grip == "far" else rig.near_arm).end(0, 20),
    )
    return Anchors(*((round(at.real), round(at.imag)) for at in places))
