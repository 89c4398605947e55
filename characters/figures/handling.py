"""Puts a weapon in a figure's hands, or on its back or hip."""

from dataclasses import dataclass, replace
from typing import Literal

from characters.figures.builds import Build
from characters.figures.pen import Space
from characters.figures.pose import Pose
from characters.figures.rig import PALM, STAGE, Limb, Rig, elbow_between, heading, rigid, signed, step

# Where on the torso a weapon's grip is when it is put away, and its direction.
CARRIED = {"back": (-54, 140, 9), "upright": (-56, 56, -177), "hip": (44, 34, -62), "belt": (-30, 36, -16)}


@dataclass(frozen=True)
class Handling:
    """How a weapon is held and carried. Lengths are along its y axis."""

    tip: float
    butt: float
    carry: Literal["back", "upright", "hip", "belt"]  # "upright" is on the back with the tip in the air
    second_hand: float | None = None  # where it goes, on a weapon that has room for it
    pair: bool = False  # one for each hand


def _off_stage(at: complex) -> float:
    """How far a weapon's end is into the floor, or too close to the stage's edge."""
    return max(0, at.imag, STAGE.y + 40 - at.imag, abs(at.real) + STAGE.x + 30)


class ArmedRig(Rig):
    def __init__(self, build: Build, pose: Pose, handling: Handling | None = None) -> None:
        super().__init__(build, pose)
        self.handling = handling
        self.weapon_size = min(1.12, build.hands**0.5, (build.leg / 200) ** 0.7 * 1.1)
        self.two_handed = False
        self.carried: Space | None = None  # the space of a weapon that is put away
        if handling and pose.weapon is not None:
            self._take_up(handling, pose.weapon - pose.spin)
        elif handling:
            self.carried = self._put_away(handling)

    def _gripping(self, arm: Limb, direction: float, swell: float, at: complex | None = None) -> Limb:
        """The arm with its fist closed across a handle that points in `direction`, and moved to `at` if given."""
        elbow, wrist = arm.middle, arm.joint
        upper, fore, palm = abs(elbow - arm.root), abs(wrist - elbow), PALM * self.build.hands * swell
        if at is not None:
            elbow = elbow_between(arm.root, at, upper, fore + palm * 0.85, elbow)
        forearm = heading(elbow, wrist if at is None else at)
        thumb = -1 if -145 < signed(direction - forearm) < -35 else 1
        hand = forearm + max(-40, min(40, signed(direction - 90 * thumb - forearm)))
        if at is not None:
            wrist = step(at, hand, -palm)
        return self._arm((arm.root, elbow, wrist), hand, "grip", swell, thumb)

    def _weapon(self, handling: Handling, origin: complex, direction: float) -> Space:
        """A weapon's space, turned as little as will keep it out of the floor and on the stage."""

        def overshoot(turn: int) -> float:
            ends = (step(origin, direction + turn, y * self.weapon_size) for y in (handling.tip, handling.butt))
            return max(map(_off_stage, ends))

        turn = min(sorted(range(-90, 91, 3), key=abs), key=overshoot) if overshoot(0) else 0
        return rigid(origin, direction + turn, -self.weapon_size)

    def _holding(
        self, arm: Limb, handling: Handling, direction: float, swell: float, at: complex | None = None
    ) -> Limb:
        arm = self._gripping(arm, direction, swell, at)
        grip = arm.end(0, PALM)
        if handling.carry == "upright":  # a pole slides back through the hand before it leaves the stage
            beyond = _off_stage(step(grip, direction, handling.tip * self.weapon_size))
            grip = step(grip, direction, -min(110, beyond * 1.3))
        return replace(arm, weapon=self._weapon(handling, grip, direction))

    def _take_up(self, handling: Handling, direction: float) -> None:
        pose = self.pose
        if pose.grip == "far":
            self.far_arm = self._holding(self.far_arm, handling, direction, pose.swell)
        else:
            self.near_arm = self._holding(self.near_arm, handling, direction, pose.near_swell)
        if handling.pair and pose.grip == "far":
            self.near_arm = self._holding(self.near_arm, handling, pose.near_arm.fore + 60 - pose.spin, pose.near_swell)
        elif handling.pair:
            self.far_arm = self._holding(self.far_arm, handling, pose.far_arm.fore + 60 - pose.spin, pose.swell)
        elif pose.grip == "both" and handling.second_hand is not None:
            self._add_second_hand(handling, handling.second_hand, direction)

    def _add_second_hand(self, handling: Handling, along: float, direction: float) -> None:
        """Puts the far hand on the handle, first drawing the weapon in if that hand could not reach."""
        shoulder, reach = self.far_arm.root, 130 * self.build.arm + PALM * self.build.hands * 0.7
        weapon = self.near_arm.weapon
        assert weapon
        gap = weapon(0, along) - shoulder
        if abs(gap) > reach:
            closer = weapon(0, 0) - gap * (1 - reach / abs(gap))
            self.near_arm = self._holding(self.near_arm, handling, direction, self.pose.near_swell, closer)
            weapon = self.near_arm.weapon
            assert weapon
        self.far_arm = self._gripping(self.far_arm, direction, 1, weapon(0, along))
        self.two_handed = True

    def _put_away(self, handling: Handling) -> Space:
        x, y, angle = CARRIED[handling.carry]
        side = -1 if self.turn < 0 else 1
        lean = self.pose.spine[0 if handling.carry in {"hip", "belt"} else 1] + self.pose.spin
        grip = self._frame(x * side, y)
        return self._weapon(handling, complex(grip.real, min(grip.imag, -12)), angle * side - lean)
