"""The badge of a fighter who has no portrait: the same name and colours always give the same one."""

from dataclasses import dataclass
from zlib import crc32

from .build import Build

PALETTES = (
    ("#e5173f", "#ffd23f"),
    ("#1769e0", "#7df3ff"),
    ("#0e8a57", "#d9ff5c"),
    ("#7b2fd6", "#ff8ad1"),
    ("#e0630d", "#fff1b8"),
    ("#0b7f8c", "#ffb454"),
    ("#c2187a", "#8affd6"),
    ("#3b3f63", "#ff4f79"),
)
# Shapes in a 100 by 100 box: a slash, rays, a chevron, a sun, a bolt and a diamond.
SHAPES = (
    "M62 0h26L38 100H12zM94 0h6v8L54 100H44z",
    "M50 115L-8 0h22zM50 115L39 0h22zM50 115L86 0h22zM50 115L-20 40v24zM50 115l70-75v24z",
    "M0 52l50 30 50-30v22l-50 30L0 74zM0 30l50 30 50-30v10L50 70 0 40z",
    "M68 4a32 32 0 1 0 .1 0zM0 80h100v6H0zM0 91h100v4H0z",
    "M58-4L8 58h34L30 104l62-66H56L78-4z",
    "M50-8l58 58-58 58-58-58zM50 8L8 50l42 42 42-42z",
)


@dataclass(frozen=True, slots=True)
class Emblem:
    color: str
    accent: str
    shape: str
    letter: str


def emblem(name: str, color: str = "", accent: str = "") -> Emblem:
    seed = crc32(name.encode(errors="replace"))
    usual_color, usual_accent = PALETTES[seed % len(PALETTES)]
    letter = next((char for char in name if char.isalnum()), "?").upper()[0]
    return Emblem(color or usual_color, accent or usual_accent, SHAPES[seed // len(PALETTES) % len(SHAPES)], letter)


def emblem_of(build: Build) -> Emblem:
    return emblem(build.name, build.profile.color, build.profile.accent)
