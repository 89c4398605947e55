"""Loose cloth. A panel or skirt makes a space from the pose: x across the cloth and y to its hem, both 0 to 100."""

import math
from typing import Literal

from characters.figures.marks import Data, Mark
from characters.figures.pen import Space
from characters.figures.rig import Limb, Rig, ease, heading, mix, signed, step

WAIST = 32  # in the torso's space
HIPS = 0.25  # the part of a skirt's way to the knee that is above the legs


class Drape(Data):
    slot: str = "torso"
    marks: tuple[Mark, ...]
    when: str = ""


class Mounted(Drape):
    """Stands out from the torso, in the torso's own space, and folds against the floor: wings."""

    kind: Literal["mounted"]

    def space(self, rig: Rig) -> Space:
        return lambda x, y: _above_floor(rig.torso(x, y))


class Panel(Drape):
    """Hangs from a line across the torso: a cape, an apron or the tail of a coat."""

    kind: Literal["panel"]
    across: tuple[float, float]  # the line's ends
    height: float = WAIST
    length: float  # in leg lengths, beyond the waist
    spread: float = 0  # in degrees, to each side
    wind: float = 0  # how much of the wind's direction it takes
    legs: float = 0  # and how much of the direction between the thighs

    def space(self, rig: Rig) -> Space:
        start, end = sorted((rig.torso(x, self.height) for x in self.across), key=lambda at: _rightwards(rig, at))
        down = signed(heading(rig.torso(0, self.height), rig.torso(0, 0)))
        blown = max(-85, min(85, rig.pose.wind[0])) * self.wind
        # On someone who is lying or upside down it keeps to the body, or it would cover their face.
        direction = mix(blown, down, ease((abs(down) - 35) / 45))
        thighs = sum(_from_down(rig, leg.middle) for leg in (rig.near_leg, rig.far_leg)) / 2
        direction += signed(_down(rig) + thighs - direction) * self.legs
        length = self.length * rig.build.leg + (self.height - WAIST) * rig.build.spine
        sag = 0.4 * length * ease((abs(down) - 55) / 25) * ease((110 + rig.hip.imag) / 30)  # lying on the floor
        flap = rig.pose.wind[1] * (2 + 7 * self.wind)

        def space(x: float, y: float) -> complex:
            wave = math.sin(rig.pose.ripple + x / 22 - y / 40) * flap * y / 100
            fall = mix(down, direction, 0.55 + 0.45 * y / 100) + self.spread * (x / 50 - 1) + wave
            return _above_floor(step(start + (end - start) * x / 100, fall, length * y / 100) + 1j * sag * y / 100)

        return space


class Skirt(Drape):
    """Goes round both legs, so it opens like a fan in a kick."""

    kind: Literal["skirt"]
    reach: float  # 1 is the knee and 2 the ankle
    flare: float = 0  # how much wider than the thigh it is at the hem

    def space(self, rig: Rig) -> Space:
        legs = sorted((rig.near_leg, rig.far_leg), key=lambda leg: _from_down(rig, leg.middle))
        waist = sorted((rig.torso(x, WAIST) for x in (-32, 33)), key=lambda at: _rightwards(rig, at))
        centre = sum(waist) / 2

        def space(x: float, y: float) -> complex:
            left, right = (self._edge(rig, *side, y / 100) for side in zip(legs, waist, (1j, -1j), strict=True))
            straight = left + (right - left) * x / 100
            angle = mix(_from_down(rig, left, centre), _from_down(rig, right, centre), x / 100) + _down(rig)
            curved = step(centre, angle, mix(abs(left - centre), abs(right - centre), x / 100))
            return _above_floor(straight + (curved - straight) * 0.5 * ease(y / 60))

        return space

    def _edge(self, rig: Rig, leg: Limb, waist: complex, outwards: complex, part: float) -> complex:
        """A place on the outside of one leg, `part` of the way from the waist to the hem."""
        reach = part * self.reach
        thigh, shin = leg.middle - leg.root, leg.joint - leg.middle
        along = thigh / abs(thigh) + shin / abs(shin) * ease((reach - 0.7) / 0.6) * (self.reach > 1) * 0.9
        aside = along / abs(along) * outwards * (35 + self.flare * part) * rig.build.legs
        on_leg = leg.root + thigh * max(0, min(1, reach) - HIPS) / (1 - HIPS) + shin * max(0, reach - 1) + aside
        return waist + (on_leg - waist) * min(1, reach / HIPS)


def _down(rig: Rig) -> float:
    """The direction from the waist to the hips."""
    return -rig.pose.spine[0] - rig.pose.spin


def _from_down(rig: Rig, at: complex, start: complex | None = None) -> float:
    """The direction of a place from the hips, relative to `_down`. A leg goes further forwards than backwards."""
    return signed(heading(rig.hip if start is None else start, at) - _down(rig) - 30) + 30


def _rightwards(rig: Rig, at: complex) -> float:
    """Orders places across the body, whichever way up it is."""
    return (at / step(0, _down(rig) + 90, 1)).real


def _above_floor(at: complex) -> complex:
    return complex(at.real, min(at.imag, -3))
