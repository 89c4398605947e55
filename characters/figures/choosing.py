"""Chooses looks: for the characters that come with the game, for anyone who has chosen none, and by surprise.

A default look is never stored, so it must not change between releases. It is drawn only from the lists in
`data/archetypes.toml` and `data/people.toml`, never from all the parts that there are.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from hashlib import blake2b
from typing import TypeVar

from characters.figures.files import read
from characters.figures.look import Look
from characters.figures.marks import Data, load
from characters.figures.palettes import APART, NEUTRALS, PALETTES, distance

T = TypeVar("T")
Ids = tuple[str, ...]

DEFAULT_PALETTES = 20  # later ones are only for surprises and copies


class Archetype(Data):
    """Parts that suit each other. An id that is listed twice is twice as likely."""

    words: str = ""  # of a style or a name. Without any, it is only for surprises
    outfits: Ids
    physiques: Ids = ("athletic", "athletic", "slight", "tall")
    stances: Ids
    headgear: Ids = ("none",)
    extras: Ids = ("",)  # "" is none
    elements: Ids = ("energy", "fire", "lightning", "wind")
    hair: Ids = ()  # these two are instead of a person's
    skins: Ids = ()
    weapons: Ids = ("none",)  # for surprises


class People(Data):
    """What women, or men, look like."""

    words: str  # titles and given names
    endings: Ids  # of given names
    builds: dict[str, str]  # by physique
    faces: Ids
    hair: Ids
    facial_hair: Ids = ("none",)
    instead: dict[str, str] = {}  # outfits that they are not given unasked, and what they get


class Age(Data):
    words: str = ""
    share: int
    hair_colours: Ids
    clean_shaven: bool = False


class Population(Data):
    skins: Ids
    sexes: dict[str, People]
    ages: dict[str, Age]


class Character(Data):
    """An entry of `data/cast.toml`, by name."""

    colours: tuple[str, str]  # of their emblem, as they come
    look: Look


class Lot:
    """Draws lots by hashing, so that the same seed gives the same in any version of Python."""

    def __init__(self, seed: int | str) -> None:
        self.seed = seed

    def __call__(self, purpose: str, choices: Sequence[T]) -> T:
        digest = blake2b(f"{self.seed}/{purpose}".encode(errors="replace"), digest_size=4).digest()
        return choices[int.from_bytes(digest) % len(choices)]


@cache
def archetypes() -> dict[str, Archetype]:
    return load("archetypes", Archetype)


@cache
def population() -> Population:
    return Population(**read("people"))


@cache
def cast() -> dict[str, Character]:
    return load("cast", Character)


def hand_picked(name: str) -> Look | None:
    """The look of a character who comes with the game."""
    return cast()[name].look if name in cast() else None


@lru_cache(maxsize=1024)
def default_look(name: str, style: str = "", color: str = "", accent: str = "", weapon: str = "") -> Look:
    """The look of someone who has chosen none. `style` is any text, and the colours are their emblem's or blank."""
    if character := cast().get(name):
        given = zip(("main", "accent"), (color, accent), character.colours, strict=True)
        look = _changed(character.look, **{field: new for field, new, usual in given if new not in {"", usual}})
    else:
        lot, words = Lot(name), _words(name)
        archetype = _named_by(_words(style)) or _named_by(words) or archetypes()["wanderer"]
        look, palette = _person(lot, archetype, words), lot("palette", PALETTES[:DEFAULT_PALETTES])
        main = color or palette.main
        seconds = [each for each in NEUTRALS if _shows(each, look)]
        second = lot("second", [each for each in seconds if distance(each, main) >= APART] or seconds)
        look = _changed(look, main=main, second=second, accent=accent or palette.accent)
    return _changed(look, weapon=weapon) if weapon in read("weapons") else look


def random_look(seed: int | str) -> Look:
    """Someone whose clothes, stance and colours suit each other."""
    lot = Lot(seed)
    archetype = lot("archetype", list(archetypes().values()))
    look = _person(lot, archetype, "")
    palette = lot("palette", [each for each in PALETTES if _shows(each.main, look) and _shows(each.second, look)])
    weapon = lot("weapon", archetype.weapons)
    return _changed(look, main=palette.main, second=palette.second, accent=palette.accent, weapon=weapon)


@lru_cache(maxsize=1024)
def palette_swap(look: Look, n: int) -> Look:
    """The nth copy of a look, where 0 is the look itself. Each takes the palette least like those before it."""
    if not n:
        return look
    taken, left = [look.main], list(PALETTES)
    for _ in range((n - 1) % len(PALETTES) + 1):
        palette = max(left, key=lambda each: min(distance(each.main, main) for main in taken))
        left.remove(palette)
        taken.append(palette.main)
    second = palette.main if look.second == look.main else palette.second  # a suit stays a suit
    return _changed(look, main=palette.main, second=second, accent=palette.accent)


def _changed(look: Look, **fields: str) -> Look:
    return Look.model_validate(dict(look) | fields)


def _shows(colour: str, look: Look) -> bool:
    """Whether cloth of this colour can be told from their skin."""
    return distance(colour, read("skins")[look.skin]["colour"]) >= APART * 0.6


def _words(text: str) -> str:
    """In lower case and without accents, with a space on each side of every word."""
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return f" {' '.join(re.findall('[a-z]+', plain))} "


def _first(listed: str, words: str) -> int | None:
    """Where the first of the listed words comes. A hyphen in the list joins the words of a phrase."""
    places = (words.find(f" {word.replace('-', ' ')} ") for word in listed.split())
    return min((place for place in places if place >= 0), default=None)


def _named_by(words: str) -> Archetype | None:
    found = {place: each for each in archetypes().values() if (place := _first(each.words, words)) is not None}
    return found[min(found)] if found else None


def _people(lot: Lot, words: str) -> People:
    """A guess from the name, where it gives a hint."""
    sexes = list(population().sexes.values())
    named = {place: each for each in sexes if (place := _first(each.words, words)) is not None}
    if named:
        return named[min(named)]
    given = words.strip().partition(" ")[0]
    return next((each for each in sexes if given.endswith(each.endings)), lot("sex", sexes))


def _person(lot: Lot, archetype: Archetype, words: str) -> Look:
    """All but the colours of the clothes. `words` are those of their name."""
    people, ages = _people(lot, words), population().ages
    named = [id_ for id_, age in ages.items() if _first(age.words, words) is not None]
    age = lot("age", named or [id_ for id_, age in ages.items() for _ in range(age.share)])
    outfit, element = lot("outfit", archetype.outfits), lot("element", archetype.elements)
    return Look(
        build=people.builds[lot("physique", archetype.physiques)],
        face=lot("face", people.faces),
        age=age,
        skin=lot("skin", archetype.skins or population().skins),
        hair=lot("hair", archetype.hair or people.hair),
        hair_colour=lot("hair colour", ages[age].hair_colours),
        facial_hair="none" if ages[age].clean_shaven else lot("facial hair", people.facial_hair),
        headgear=lot("headgear", archetype.headgear),
        outfit=people.instead.get(outfit, outfit),
        extras=tuple(lot("extras", archetype.extras).split()),
        stance=lot("stance", archetype.stances),
        element=element,
        ki_colour=read("elements")[element]["colour"],
    )
