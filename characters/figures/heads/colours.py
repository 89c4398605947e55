"""The colours that marks on the head may name, worked out from the skin, hair and age."""

from characters.figures.pen import INK, shade, tint

SILVER = "#d9dbe8"


def blend(colour: str, other: str, part: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * part) for a, b in pairs).hex()


def lightness(colour: str) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def head_colours(skin: str, shine: str, hair: str, grey: float) -> dict[str, str]:
    hair = blend(hair, SILVER, grey)
    dark_hair, dark_skin = lightness(hair) < 0.22, lightness(skin) < 0.42
    return {
        "shine": shine,
        "crease": blend(shade(skin), INK, 0.65 if dark_skin else 0.3),
        "blush": blend(skin, "#f0525f", 0.24),
        "scar": blend(shine if dark_skin else shade(skin), "#d8606a", 0.4),
        "lip": blend(skin, "#c8505a", 0.3),
        "hair": hair,
        "gloss": blend(hair, "#b4bcf0", 0.33) if dark_hair else tint(tint(hair)) if grey else tint(hair),
        "strand": blend(shade(hair), INK, 0.7 if dark_hair else 0.25),
        "brow": hair if grey else blend(hair, INK, 0.75 if dark_hair else 0.45),
        "stubble": blend(skin, shade(hair), 0.36),
        "cropped": blend(skin, hair, 0.85),
    }
