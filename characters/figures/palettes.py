"""Colours that go together, and those of the gloves, shirts and boots that must stand out against them."""

import math
from typing import NamedTuple

CREAM = "#f6f0e4"
CHARCOAL = "#3b3554"
DARKEST = 50  # of 255, in brightness: a darker cloth would lose its shadows and folds in the ink
APART = 110  # the `distance` at which two colours still differ on a small figure


class Palette(NamedTuple):
    name: str
    main: str
    second: str
    accent: str


PALETTES = (
    Palette("Sky", "#2b9be8", CREAM, "#ffd23f"),
    Palette("Crimson", "#d01f45", "#4a4368", "#ffd23f"),
    Palette("Jade", "#1fb57e", "#2f4858", "#ffe08a"),
    Palette("Saffron", "#f7a21b", "#8c2f39", "#fff1d0"),
    Palette("Orchid", "#8a46d8", "#e9e4f4", "#ffc93c"),
    Palette("Snow", CREAM, "#34508f", "#e5383b"),
    Palette("Midnight", "#3b3f73", "#54489e", "#ff7a2f"),
    Palette("Rose", "#ff5d8f", CHARCOAL, "#8affd6"),
    Palette("Lagoon", "#12a5b0", "#f2e3c0", "#ff6b4a"),
    Palette("Hornet", "#ffd23f", CHARCOAL, "#e5383b"),
    Palette("Forest", "#4c7a3d", "#c9b27c", "#ff9f1c"),
    Palette("Ember", "#f2622e", "#3d3a5c", "#ffe9b0"),
    Palette("Raven", CHARCOAL, "#a4243b", "#f2c14e"),
    Palette("Royal", "#2753c9", "#dfe6f5", "#ff4f5e"),
    Palette("Plum", "#7a2459", "#d8c3a5", "#5ce1c6"),
    Palette("Frost", "#bfe6f7", "#3d6aa8", "#7b4fe0"),
    Palette("Toxic", "#9bd62e", "#4b2a7b", "#f6f0e4"),
    Palette("Desert", "#d9b277", "#6b4636", "#0f9c9c"),
    Palette("Steel", "#8d99ae", "#39415c", "#ef233c"),
    Palette("Oxblood", "#8c1c2b", "#e6d8bd", "#f0a830"),
)


# Trousers that go with any top.
NEUTRALS = (CREAM, CREAM, CHARCOAL, CHARCOAL, "#4a4368", "#2f4870", "#e6d8bd")


def distance(one: str, other: str) -> float:
    """How unlike two colours look, from 0 to 441. The eye is keenest for green."""
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), (1, 1.4, 0.6), strict=True)
    return math.sqrt(sum(weight * (a - b) ** 2 for a, b, weight in pairs))


def against(colour: str, *choices: str) -> str:
    """The first choice that stands out against a colour, or else the one that does so best."""
    return max(choices, key=lambda choice: min(APART, distance(colour, choice)))


def wearable(colour: str) -> str:
    """The colour, lightened if it is too near the ink's."""
    red, green, blue = bytes.fromhex(colour[1:])
    lift = max(0, round(DARKEST - 0.3 * red - 0.59 * green - 0.11 * blue))
    return "#" + bytes((red + lift, green + lift, min(255, blue + lift * 4 // 3))).hex()


def trimmings(main: str, second: str, accent: str) -> dict[str, str]:
    """Every colour that garments may name."""
    main, second, accent = map(wearable, (main, second, accent))
    return {
        "main": main,
        "second": second,
        "accent": accent,
        "trim": against(main, CREAM, accent, CHARCOAL),  # wraps and gloves
        "glove": against(main, accent, CREAM, CHARCOAL),
        "shirt": against(main, CREAM, CHARCOAL),
        "boot": against(second, CREAM, accent, CHARCOAL),
        "leather": against(second, CHARCOAL, "#9a6238"),
        "steel": against(main, "#b9c2dc", "#5d6488"),
        "cream": CREAM,
        "charcoal": CHARCOAL,
        "gold": "#ffcb3d",
    }
