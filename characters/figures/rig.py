"""The skeleton of a build in a pose, and the spaces that shapes are drawn in. The floor is at y = 0.

| space | origin | x | y |
|---|---|---|---|
| upper arm, forearm, thigh, shin | the upper joint | + is the limb's front | 0 to 100 along the bone |
| hand | the wrist | + is the thumb's side | towards the fingers; a fist ends at 37 |
| foot | the ankle | towards the toes, at 45 | down; the sole is at 19 |
| torso | between the hips | about -50 to 50 at the chest | up; the waist is at 35 and the neck at 130 |
| head, neck | the top of the neck | + is the face's side | down; the crown is at -54 and the chin at 11 |
| weapon | the hand that holds it | + is the edge | towards the tip |

A torso is drawn once, three-quarters on, with the breastbone at x = 15. For the back, the spine is at x = -15. Its
space slides that line across, narrows and mirrors as the pose turns, so whatever is drawn on it turns too.
"""

import cmath
import math
from dataclasses import dataclass

from characters.figures.builds import Build
from characters.figures.pen import Box, Space
from characters.figures.pose import Arm, Hand, Leg, Pose

RAD = math.pi / 180
STAGE = Box(-520, -740, 1040, 800)  # every look in every pose fits. The figure stands on y = 0, around x = 0
PALM = 21  # how far down a hand a handle crosses it

Joints = tuple[complex, complex, complex]  # shoulder, elbow and wrist


def mix(a: float, b: float, part: float) -> float:
    return a + (b - a) * part


def ease(part: float) -> float:
    return 0 if part <= 0 else 1 if part >= 1 else part * part * (3 - 2 * part)


def step(start: complex, direction: float, length: float) -> complex:
    return start + cmath.rect(length, (90 - direction) * RAD)


def heading(start: complex, end: complex) -> float:
    return 90 - cmath.phase(end - start) / RAD


def signed(angle: float) -> float:
    """The same angle, between -180 and 180."""
    return (angle + 180) % 360 - 180


def rigid(origin: complex, direction: float, across: float, along: float | None = None) -> Space:
    """A space whose y axis points in `direction`. A negative `across` mirrors it."""
    turn = cmath.rect(1, -direction * RAD)
    x_axis, y_axis = turn * across, turn * 1j * (abs(across) if along is None else along)
    return lambda x, y: origin + x * x_axis + y * y_axis


def bone(start: complex, end: complex, first: float, last: float) -> Space:
    """A limb's space, whose width tapers from `first` to `last`."""
    along = (end - start) / 100
    across = along * -1j / (abs(along) or 1)

    def space(x: float, y: float) -> complex:
        length = y * abs(first) if y < 0 else 100 + (y - 100) * abs(last) if y > 100 else y
        return start + across * x * mix(first, last, ease(y / 100)) + along * length

    return space


def jointed(joint: complex, parent: float, direction: float, across: float, along: float) -> Space:
    """The space of a hand or foot. Its root bends to meet the limb, so the two join at any angle."""
    bend = signed(parent - direction)

    def space(x: float, y: float) -> complex:
        angle = direction + bend * ease((8 - y - max(0, abs(x) - 12)) / 16)
        return joint + complex(x * across, y * along) * cmath.rect(1, -angle * RAD)

    return space


def elbow_between(shoulder: complex, wrist: complex, upper: float, fore: float, near: complex) -> complex:
    """Of the two places where an elbow could be, the one closer to `near`."""
    reach = max(abs(wrist - shoulder), 1)
    cosine = (upper**2 + reach**2 - fore**2) / (2 * upper * reach)
    angle = math.acos(max(-1, min(1, cosine))) / RAD
    places = (step(shoulder, heading(shoulder, wrist) + side * angle, upper) for side in (-1, 1))
    return min(places, key=lambda at: abs(at - near))


@dataclass(frozen=True)
class Limb:
    """An arm or a leg."""

    upper: Space
    lower: Space
    end: Space  # the hand or foot
    root: complex
    middle: complex
    joint: complex  # the wrist or ankle
    hand: Hand = "fist"
    weapon: Space | None = None  # of the one that this hand holds


class Rig:
    def __init__(self, build: Build, pose: Pose) -> None:
        self.build, self.pose = build, pose
        self.turn = signed(pose.turn)
        self.back = abs(self.turn) > 100  # whether the viewer sees the back
        lying = ease(abs(signed(pose.spine[1] + pose.spin)) / 45 - 1)
        height = max(pose.hip[1] * build.leg + 18, 34 * build.hips, 46 * build.chest * lying)
        self.hip = complex(pose.hip[0] * build.leg, -height)
        self.torso = self._torso(turned=True)
        self._frame = self._torso(turned=False)

        lean = pose.spine[2] + pose.spin
        side = -1 if pose.gaze == "behind" else 1
        nape = step(self._frame(4 * side, 132), 180 - 8 * side - lean, 14 * build.head)
        self.head = rigid(nape, -lean, build.head * side)
        thickness = build.head * min(1.35, build.arms**0.6)
        self.neck = rigid(nape, -(pose.spine[1] + pose.spine[2]) / 2 - pose.spin, thickness * side, build.head)

        wide = max(-1.1, min(1.1, math.cos(self.turn * RAD) / math.cos(30 * RAD)))
        near, far = self._frame(-36 * wide + 52 * pose.twist, 108), self._frame(34 * wide - 20 * pose.twist, 110)
        self.near_arm = self._free_arm(near, pose.near_arm, pose.hands[0], pose.near_swell, 1)
        self.far_arm = self._free_arm(far, pose.far_arm, pose.hands[1], pose.swell, -1)
        self.near_leg = self._leg(self._frame(-13 * wide, 2), pose.near_leg)
        self.far_leg = self._leg(self._frame(13 * wide, 2), pose.far_leg)

    def _torso(self, *, turned: bool) -> Space:
        """Bends with the spine and swells with the build."""
        build, hip = self.build, self.hip
        pelvis, chest = (lean + self.pose.spin for lean in self.pose.spine[:2])
        side_on = abs(math.sin(self.turn * RAD)) * 2 - 1  # -1 square on, 0 as drawn, 1 in profile
        drawn = -15 if self.back else 15
        slide = drawn * side_on * (1 if side_on < 0 else 1.3)
        narrow = 1 - 0.2 * max(0, side_on)
        mirror = -1 if self.turn < 0 else 1

        def space(x: float, y: float) -> complex:
            if y < 42:
                width = mix(build.hips, build.waist, ease(y / 42))
            elif y < 120:
                width = mix(build.waist, build.chest, ease((y - 42) / 52))
            else:
                width = mix(build.chest, (build.chest + 1) / 2, ease((y - 120) / 22))
            if turned:
                edge = mix(30, 46, ease((y - 42) / 52) - ease((y - 122) / 18))
                x += slide * max(0, 1 - (x - drawn) / ((edge if x > drawn else -edge) - drawn)) * edge / 46
                swell = build.belly * max(0, 1 - ((y - 50) / 40) ** 2) + build.bust * max(0, 1 - ((y - 88) / 26) ** 2)
                x = (x * width * narrow + swell * min(max(0, x), 40) / 34 * (0.6 if self.back else 1)) * mirror
            else:
                x *= width
            part = min(1, max(0, y / 110))
            centre = step(hip, 180 - mix(pelvis, chest, part / 2), y * build.spine)
            return step(centre, 90 - mix(pelvis, chest, part), x)

        return space

    def _arm(self, joints: Joints, direction: float, hand: Hand, swell: float, thumb: float) -> Limb:
        """`direction` is the hand's, and a `thumb` of -1 mirrors it."""
        build, (shoulder, elbow, wrist) = self.build, joints
        size = build.hands * swell
        return Limb(
            bone(shoulder, elbow, build.arms, build.arms),
            bone(elbow, wrist, build.arms, mix(build.arms, build.hands, 0.6) * swell),
            jointed(wrist, heading(elbow, wrist), direction, size * thumb, size),
            *joints,
            hand,
        )

    def _free_arm(self, shoulder: complex, arm: Arm, hand: Hand, swell: float, inwards: float) -> Limb:
        """An arm as the pose has it, unless that would put it through the floor."""
        build, fore = self.build, arm.fore - self.pose.spin
        upper_length, fore_length = 70 * build.arm, 62 * build.arm * math.sqrt(swell)
        elbow = step(shoulder, arm.upper - self.pose.spin, upper_length)
        elbow = complex(elbow.real, min(elbow.imag, -12 * build.arms))
        wrist, lowest = step(elbow, fore, fore_length), -14 * build.hands
        if wrist.imag > lowest:
            wrist = complex(wrist.real, lowest)
            elbow = elbow_between(shoulder, wrist, upper_length, fore_length, elbow)
        steepest = math.acos(min(1, (lowest / 2 - wrist.imag) / (44 * build.hands * swell))) / RAD
        direction = signed(fore + arm.wrist)
        direction = math.copysign(max(abs(direction), steepest), direction)
        thumb = inwards if hand in {"claw", "open"} else 1  # curled fingers face the other hand
        return self._arm((shoulder, elbow, wrist), direction, hand, swell, thumb)

    def _leg(self, root: complex, leg: Leg) -> Limb:
        build, size = self.build, math.sqrt(self.build.hands)
        goal = complex(leg.x * build.leg, -leg.height * build.leg - 19 * size)
        goal = self.hip + (goal - self.hip) * cmath.rect(1, self.pose.spin * RAD)
        toes = leg.toes * leg.facing - self.pose.spin
        sole = rigid(0, toes, math.copysign(size, leg.facing))
        goal = complex(goal.real, min(goal.imag, -max(sole(-13, 19).imag, sole(40, 19).imag, 12)))  # not in the floor
        direction, reach = heading(root, goal), min(build.leg * 1.04, abs(goal - root))
        bend = math.sqrt(max(0, build.leg**2 - reach**2)) / 2
        knee = step(step(root, direction, reach / 2), direction + 90, bend * leg.knee)
        knee = complex(knee.real, min(knee.imag, -16 * build.legs))  # someone who kneels rests on it
        ankle = step(root, direction, reach)
        side, long = math.copysign(1, leg.facing), abs(leg.facing)
        foot = jointed(ankle, heading(knee, ankle), toes, size * side, size)

        def foreshortened(x: float, y: float) -> complex:
            """A foot that turns from right to left points at the viewer on the way."""
            ahead = max(0, x - 12)
            return foot(x - ahead * (1 - long) * 0.85, y + ahead * (1 - long) * 0.12)

        width = build.legs * side
        return Limb(
            bone(root, knee, width, width * 0.95),
            bone(knee, ankle, width * 0.95, mix(width, side, 0.4)),
            foreshortened,
            root,
            knee,
            ankle,
        )
