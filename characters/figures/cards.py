"""A still picture of a move: the fighter in its pose, with its effect, and a sparring partner if it needs a victim."""

import cmath
import math
from typing import NamedTuple

from characters.figures.animations import Animation, Held, Key, equipped, place_of, victim_place
from characters.figures.drawing import sketch
from characters.figures.effects import box, effect_group, effects
from characters.figures.look import Look
from characters.figures.pen import Box

MODEL = Look(headgear="headband")  # shows a move that is nobody's yet
PARTNER = Look(build="wiry", hair="crop", main="#a9a3bd", second="#8c86a3", accent="#6c6685")
_LEAST = 430  # units square, so that a crouch is drawn no larger than a stance
_MARGIN = 10
_BEAM = 0.44  # of its length


class Layer(NamedTuple):
    markup: str
    reached: list[complex]

    def moved(self, to: complex, degrees: float = 0, about: complex = 0, across: float = 1) -> "Layer":
        """Stretched or mirrored by `across`, then turned, then moved."""
        turn = cmath.rect(1, math.radians(degrees))
        reached = [to + about + (complex(at.real * across, at.imag) - about) * turn for at in self.reached]
        steps = f"translate({to.real:g} {to.imag:g}) rotate({degrees} {about.real:g} {about.imag:g}) scale({across} 1)"
        return Layer(f'<g transform="{steps}">{self.markup}</g>', reached)


def _figure(look: Look, posed: Key | Held, to: complex, outline: bool) -> Layer:
    pen, hip = sketch(look, posed.pose, outline=outline), complex(*place_of(look, posed, "hip"))
    return Layer(pen.group(), pen.reached).moved(to, posed.turn, hip, -1 if posed.flip else 1)


def _effect(id_: str, look: Look, outline: bool) -> Layer:
    x, y, width, height = box(id_)
    sides = [(x, y + height / 2), (x + width, y + height / 2), (x + width / 2, y), (x + width / 2, y + height)]
    markup = effect_group(id_, look.element, look.ki_colour, outline=outline)
    return Layer(markup, [complex(*side) for side in sides])


def _projectile(id_: str, look: Look, source: complex, outline: bool) -> Layer:
    drawn = _effect(id_, look, outline)
    if id_ == "beam":
        return drawn.moved(source, across=_BEAM)
    if id_ == "geyser":
        return drawn.moved(source.real + 150)
    return drawn.moved(source + complex(max(90, -box(id_).x * 0.45), 20 if id_ == "projectile" else 0))


def layers(look: Look, of: Animation, key: Key, victim: Look = PARTNER, *, outline: bool = False) -> list[Layer]:
    """One key of an animation, from back to front, without its travel."""
    drawn = [] if key.hidden else [_figure(look, key, 0, outline)]
    if key.victim:
        place = victim_place(key, look, victim)
        held = _figure(victim, key.victim, complex(place.x, -place.y), outline)
        drawn.insert(0 if place.behind else len(drawn), held)
    if of.projectile and key.hit:
        drawn.insert(0, _projectile(of.projectile, look, complex(*place_of(look, key, key.hit)), outline))
    if key.effect:
        effect = _effect(key.effect, look, outline).moved(complex(*place_of(look, key, key.at)), key.angle)
        drawn.insert(0 if effects()[key.effect].behind else len(drawn), effect)
    return drawn


def _frame(reached: list[complex]) -> Box:
    xs, ys = [at.real for at in reached], [at.imag for at in reached]
    width, height = (max(_LEAST, max(each) - min(each)) + 2 * _MARGIN for each in (xs, ys))
    return Box((min(xs) + max(xs) - width) / 2, max(ys) + _MARGIN - height, width, height)


def draw_card(look: Look, of: Animation, *, outline: bool = False) -> str:
    """A whole SVG document, cropped to what it shows."""
    drawn = layers(equipped(look, of), of, of.keys[of.card], outline=outline)
    view = " ".join(str(round(number)) for number in _frame([at for layer in drawn for at in layer.reached]))
    markup = "".join(layer.markup for layer in drawn)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{markup}</svg>'
