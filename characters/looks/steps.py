"""The editor's steps, and the options of each as pictures.

An option is the present look with that one part changed. So choosing among them leaves their addresses as they were,
and only the preview has to be drawn again.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from characters.art import effect_url, figure_url
from characters.figures import Crop, Look, parts
from characters.figures.effects import elements
from characters.figures.files import read
from characters.figures.palettes import PALETTES
from characters.rules.looks import part_name

# By its name in the address: a step's title, and the parts that it offers.
STEPS = {
    "build": ("Build", ("build",)),
    "skin": ("Skin", ("skin",)),
    "face": ("Face", ("face", "age")),
    "hair": ("Hair", ("hair",)),
    "hair-colour": ("Hair colour", ("hair_colour",)),
    "beard": ("Beard", ("facial_hair",)),
    "headgear": ("Headgear", ("headgear",)),
    "outfit": ("Outfit", ("outfit",)),
    "extras": ("Extras", ("extras",)),
    "colours": ("Colours", ("palette",)),
    "stance": ("Stance", ("stance",)),
    "weapon": ("Weapon", ("weapon",)),
    "ki": ("Ki", ("element", "ki_colour")),
}
OF_THE_HEAD = {"skin", "face", "age", "hair", "facial_hair", "headgear"}
FREE_COLOURS = {"colours": ("main", "second", "accent"), "ki": ("ki_colour",)}  # by step
KI_COLOURS = {
    "Sky": "#45d7ff",
    "Cobalt": "#4d7cff",
    "Violet": "#b266ff",
    "Rose": "#ff6ec7",
    "Crimson": "#ff3b4e",
    "Ember": "#ff8a2b",
    "Gold": "#ffd23f",
    "Jade": "#4be38a",
    "White": "#f4f1ff",
}


@dataclass(frozen=True)
class Option:
    """A button. It shows a `picture`, or else its `colours`."""

    field: str
    value: str
    name: str
    is_chosen: bool
    picture: str = ""
    colours: Sequence[str] = ()


@dataclass(frozen=True)
class OptionGroup:
    part: str
    options: Sequence[Option]

    @property
    def title(self) -> str:
        return part_name(self.part)

    @property
    def kind(self) -> str:
        if self.options[0].colours:
            return "swatches"
        return "blasts" if self.part == "element" else "heads" if self.part in OF_THE_HEAD else "bodies"


def steps_for(weapons: Sequence[str]) -> dict[str, str]:
    """Their titles. With fewer than two weapons there is none to choose."""
    return {step: title for step, (title, _) in STEPS.items() if step != "weapon" or len(weapons) > 1}


def groups_of(step: str, look: Look, weapons: Sequence[str]) -> list[OptionGroup]:
    return [OptionGroup(part, _options(part, look, weapons)) for part in STEPS[step][1]]


def free_colours(step: str, look: Look) -> list[tuple[str, str, str]]:
    """Those that may be any colour at all: the part, its name and its value."""
    return [(part, part_name(part), getattr(look, part)) for part in FREE_COLOURS.get(step, ())]


def in_words(look: Look, told: Container[str]) -> str:
    """Those parts of the look, for someone who cannot see the preview."""
    chosen = ((part, getattr(look, part)) for part in parts.FILES if part != "extras" and part in told)
    words = [f"{part_name(part)}: {parts.names(part)[value]}" for part, value in chosen if value != "none"]
    return "; ".join([*words, *(parts.names("extras")[each] for each in look.extras if "extras" in told)])


def _options(part: str, look: Look, weapons: Sequence[str]) -> list[Option]:
    if part in _LISTED_THEIR_OWN_WAY:
        return list(_LISTED_THEIR_OWN_WAY[part](look))
    offered = ((id, name) for id, name in parts.names(part).items() if part != "weapon" or id in weapons)
    return [Option(part, id, name, id == getattr(look, part), _picture(look, part, id)) for id, name in offered]


def _palettes(look: Look) -> Iterator[Option]:
    for name, *colours in PALETTES:
        yield Option("palette", name, name, colours == [look.main, look.second, look.accent], colours=colours)


def _ki_colours(look: Look) -> Iterator[Option]:
    for name, colour in KI_COLOURS.items():
        yield Option("ki_colour", colour, name, colour == look.ki_colour, colours=[colour])


def _hair_colours(look: Look) -> Iterator[Option]:
    for id, entry in read(parts.FILES["hair_colour"]).items():
        yield Option("hair_colour", id, entry["name"], id == look.hair_colour, colours=[entry["colour"]])


def _elements(look: Look) -> Iterator[Option]:
    for id, element in elements().items():
        tinted = look if id == look.element else look.model_copy(update={"element": id, "ki_colour": element.colour})
        yield Option("element", id, element.name, id == look.element, effect_url("projectile", tinted))


def _extras(look: Look) -> Iterator[Option]:
    for id, name in parts.names("extras").items():
        is_worn = id in look.extras
        yield Option("take_off" if is_worn else "wear", id, name, is_worn, _picture(look, "extras", (id,)))


_LISTED_THEIR_OWN_WAY = {
    "palette": _palettes,
    "ki_colour": _ki_colours,
    "hair_colour": _hair_colours,
    "element": _elements,
    "extras": _extras,
}


def _picture(look: Look, part: str, value: object) -> str:
    crop: Crop = "face" if part in OF_THE_HEAD else "figure"
    # A mask would make all heads alike, a crouch would hide the clothes, and only one stance draws the weapon.
    posed = {"headgear": "none"} if crop == "face" else {"stance": "sword" if part == "weapon" else "karate"}
    return figure_url(look.model_copy(update={**posed, part: value}), crop=crop)
