"""Clothes: `data/outfits.toml` and `data/extras.toml`. `body` lists their slots."""

import math

from characters.figures.marks import Figure, Piece, pieces
from characters.figures.pen import Point, shade
from characters.figures.rig import bone, ease, step


class Clothes:
    """What a figure wears. `body` asks this for every slot, and which bare parts to draw."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        look = figure.look
        self.worn: list[Piece] = [pieces("outfits")[look.outfit], *(pieces("extras")[id_] for id_ in look.extras)]

    def loose(self, slot: str) -> None:
        """Draws cloth that no fixed outline can give, just before the marks of a torso's slot."""
        if self.figure.look.outfit == "coat":
            if slot == "behind":
                self._coat_tail(-20, 36, 18, shade(self.figure.look.main))
            elif slot == "over":
                self._coat_tail(-33, -2, 12, self.figure.look.main)

    def _coat_tail(self, start: float, end: float, spread: float, colour: str) -> None:
        figure = self.figure
        rig, length = figure.rig, figure.build.leg * 0.92
        first, last = rig.torso(start, 30), rig.torso(end, 30)
        lean = max(figure.pose.wind[0], -85) * 0.6
        waves = [math.sin(figure.pose.ripple + i * 1.7) * figure.pose.wind[1] * 5 for i in range(5)]

        def point(root: complex, direction: float, part: float, corner: bool = False) -> Point:
            at = step(root, direction, length * part)
            return Point(complex(at.real, min(at.imag, -3)), corner)

        hem = [
            point(first, 0, 0, True),
            point(first, lean * 0.8 - spread, 0.5),
            point(first, lean - spread + waves[0], 1.05, True),
            point(first, lean - spread * 0.4 + waves[1], 0.9),
            point(first, lean + waves[2], 1, True),
            point(last, lean + waves[3], 0.9),
            point(last, lean + spread * 0.7 + waves[4], 1, True),
            point(last, lean * 0.3 + spread, 0.45),
            point(last, 0, 0, True),
        ]
        figure.pen.solid(hem, colour, 18)
        top, bottom = rig.torso((start + end) / 2, 30), point(first, lean + 4, 1).at
        folds = bone(top, bottom, 1, ease(-rig.hip.imag / figure.build.leg))
        figure.pen.strokes("-6,15 -20,50 -22,88|14,25 16,55 12,85", folds, shade(colour), 6)
