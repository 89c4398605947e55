"""Names and colours for random fighters."""

from colorsys import hls_to_rgb
from random import Random

_GIVEN = """Ade Akane Bao Bex Cato Chiyo Dara Emeka Esme Farid Freya Goro Hana Idris Imani Jiro Jun Kasia Kofi Lalo Lupe
    Mei Milo Nadia Niko Odile Oru Priya Quinn Rafa Rin Sable Suki Taro Tove Uma Vik Wren Ximena Yara Yuto Zola"""
_FAMILY = """Abara Blackwood Castellan Dragomir Eze Fontaine Galang Hoshino Ibarra Jansen Kurogane Lindqvist Marchetti
    Nakoa Oyelaran Park Quiroga Rahal Stroud Takeda Ueda Varga Whitlock Xu Yildiz Zhao"""
_QUALITIES = """Amber Blazing Broken Crimson Drunken Electric Falling Frozen Golden Hidden Howling Iron Jade Laughing
    Midnight Neon Restless Rolling Silent Thunder Velvet Wandering"""
_THINGS = """Anvil Avalanche Bell Cobra Comet Crane Cyclone Engine Fang Gate Hammer Hornet Lantern Lotus Mantis Meteor
    Moon Ox Piston Sparrow Tide Willow"""


def fighter_name(rng: Random) -> str:
    given, family, nickname = (rng.choice(words.split()) for words in (_GIVEN, _FAMILY, _THINGS))
    return f"{given} “{nickname}” {family}" if rng.random() < 0.3 else f"{given} {family}"


def move_name(rng: Random) -> str:
    return f"{rng.choice(_QUALITIES.split())} {rng.choice(_THINGS.split())}"


def colors(rng: Random) -> tuple[str, str]:
    """A strong colour, and a pale one from across the wheel."""
    hue = rng.random()
    return _hex(hue, 0.5), _hex(hue + rng.uniform(0.35, 0.65), 0.75)


def _hex(hue: float, lightness: float) -> str:
    return "#" + bytes(round(255 * channel) for channel in hls_to_rgb(hue % 1, lightness, 0.75)).hex()
