"""What a look can be made of. Looks store these ids, so an id is never removed or renamed."""

from characters.figures.files import read

# A field of `Look`, and the data file that lists its values.
FILES = {
    "build": "builds",
    "face": "faces",
    "age": "ages",
    "skin": "skins",
    "hair": "hair",
    "hair_colour": "hair_colours",
    "facial_hair": "facial_hair",
    "headgear": "headgear",
    "outfit": "outfits",
    "extras": "extras",
    "stance": "stances",
    "weapon": "weapons",
    "element": "elements",
}


def names(field: str) -> dict[str, str]:
    """The ids that a field of `Look` may hold, with their display names, in the order to offer them."""
    return {id_: entry["name"] for id_, entry in read(FILES[field]).items()}
