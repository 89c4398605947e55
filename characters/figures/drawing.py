"""A look in a pose, as an SVG document or as the places of its hands and feet."""

from typing import Literal, NamedTuple

from characters.figures.body import Body
from characters.figures.builds import builds
from characters.figures.handling import ArmedRig
from characters.figures.look import Look
from characters.figures.marks import Figure
from characters.figures.pen import Box, LinePen, Pen
from characters.figures.pose import Pose
from characters.figures.poses import pose_of, poses
from characters.figures.rig import PALM, STAGE
from characters.figures.weapons import drawings

Crop = Literal["stage", "figure", "face"]
Place = tuple[int, int]

PORTRAIT = Pose(spine=(0, 6, 5), wind=(-35, 0.4))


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


def _pose(look: Look, pose: str | Pose) -> Pose:
    return pose_of(look, pose) if isinstance(pose, str) else pose


def _equipped(look: Look, pose: str | Pose) -> Look:
    """Someone who carries no weapon is lent a sword for a pose that holds one. Their own stance is left alone."""
    holds = isinstance(pose, str) and pose in poses() and poses()[pose].weapon is not None
    return look.model_copy(update={"weapon": "sword"}) if holds and look.weapon == "none" else look


def _rig(look: Look, pose: Pose) -> ArmedRig:
    return ArmedRig(builds()[look.build], pose, drawings()[look.weapon].handling)


def sketch(look: Look, pose: str | Pose = "stance", *, outline: bool = False) -> Pen:
    """The figure's paths, to put in a larger picture: see `Pen.group` and `Pen.box`."""
    look, pen = _equipped(look, pose), LinePen() if outline else Pen()
    Body(Figure(look, _rig(look, _pose(look, pose)), pen)).draw()
    return pen


def _portrait(look: Look, expression: str, outline: bool) -> str:
    rig = ArmedRig(builds()[look.build], PORTRAIT.model_copy(update={"face": expression}))
    centre, size = rig.head(3, -23), 92 * rig.build.head
    window = Box(centre.real - size / 2, centre.imag - size / 2, size, size)
    pen = LinePen(window) if outline else Pen(window)
    Body(Figure(look, rig, pen)).draw(limbs=False)
    return pen.svg(window)


def draw(look: Look, pose: str | Pose = "stance", *, crop: Crop = "stage", outline: bool = False) -> str:
    """A whole SVG document of the figure, facing right. A name that is no pose's raises `UnknownPose`.

    The crop is `STAGE`, a tight box round the figure, or a square portrait, which takes only the pose's expression.
    `outline` draws lines alone, to save ink.
    """
    if crop == "face":
        return _portrait(look, _pose(look, pose).face, outline)
    pen = sketch(look, pose, outline=outline)
    x, y, width, height = pen.box()
    return pen.svg(STAGE if crop == "stage" else Box(x - 2, y - 2, width + 4, height + 4))


def anchors(look: Look, pose: str | Pose = "stance") -> Anchors:
    rig = _rig(_equipped(look, pose), _pose(look, pose))
    armed = rig.far_arm if rig.pose.grip == "far" else rig.near_arm
    places = (
        rig.near_arm.end(0, PALM),
        rig.far_arm.end(0, PALM),
        rig.near_leg.end(14, 11),
        rig.far_leg.end(14, 11),
        rig.near_arm.middle,
        rig.far_arm.middle,
        rig.near_leg.middle,
        rig.far_leg.middle,
        rig.head(3, -22),
        rig.torso(8, 92),
        rig.hip,
        armed.weapon(0, rig.handling.tip) if armed.weapon and rig.handling else armed.end(0, PALM),
    )
    return Anchors(*((round(at.real), round(at.imag)) for at in places))
