"""The colours that marks on the head may name, worked out from the skin, hair and age."""

from characters.figures.pen import INK, WHITE, Shade, Tint, shade, tint

SILVER = "#d9dbe8"


def blend(colour: str, other: str, part: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * part) for a, b in pairs).hex()


def lightness(colour: str) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def greyed(hair: str, part: float) -> str:
    """Hair loses its hue sooner than its darkness."""
    plain = blend("#000000", "#ffffff", lightness(hair))
    return blend(blend(hair, plain, part), SILVER, part)


def head_colours(skin: str, shine: str, hair: str) -> dict[str, str]:
    """Line art leaves out a `Tint`, and of a `Shade` keeps only the strokes."""
    dark_hair, dark_skin = lightness(hair) < 0.2, lightness(skin) < 0.42
    return {
        "shine": Tint(shine),
        "lit": Tint(blend(skin, shine, 0.4)),
        "crease": blend(shade(skin), INK, 0.65 if dark_skin else 0.3),
        "blush": Tint(blend(skin, "#f0525f", 0.2)),
        "scar": blend(shine if dark_skin else shade(skin), "#d8606a", 0.4),
        "hair": hair,
        "gloss": Tint(blend(hair, "#b4bcf0", 0.33) if dark_hair else tint(hair) if lightness(hair) < 0.7 else WHITE),
        "strand": blend(shade(hair), INK, 0.7 if dark_hair else 0.25),
        "brow": blend(shade(hair), INK, 0.7 if dark_hair or dark_skin else 0.4),
        "stubble": Shade(blend(skin, blend(shade(hair), INK, 0.3), 0.36)),
        "cropped": blend(skin, hair, 0.85),
    }
