"""What is drawn over what on the head."""

from functools import cache
from typing import Literal

from characters.figures.files import read
from characters.figures.heads.colours import greyed, head_colours
from characters.figures.heads.faces import ages, expressions, faces, fitted
from characters.figures.heads.features import Features
from characters.figures.heads.hair import SKULL_BACK, draw_hair, draw_tails, hairstyles
from characters.figures.marks import Figure, Piece, load, pieces
from characters.figures.pen import INK, Space, place
from characters.figures.rig import ease

CRANIUM = "-21,-14 -26,-38 -10,-55 16,-54 27,-38"
FROM_BEHIND = "27.5,-27 26,-21! 28.5,-13 25,0 20,9! 11,5!~ -13,2!~ -15,-7!"
LIT = "5,-37! 14,-44 23,-39 24,-31! 15,-27! 11,-33|12,7! 17,5.4 20.4,6.4! 18,9.6"  # forehead and chin
EAR = "-9.5,-21!~ -14,-27 -20,-22 -17,-12 -13,-7.6 -9.5,-10!~"
EAR_FOLDS = "-12,-20 -16,-24 -16.4,-17|-12,-18 -15,-15 -12,-12"


class Headgear(Piece):
    covers: Literal["", "crown", "head"] = ""
    round_hair: bool = False


@cache
def headgear() -> dict[str, Headgear]:
    return load("headgear", Headgear)


class Head:
    def __init__(self, figure: Figure) -> None:
        look = figure.look
        self.figure, self.space = figure, figure.rig.head
        self.face, self.age, self.expression = faces()[look.face], ages()[look.age], expressions()[figure.pose.face]
        self.gear = headgear()[look.headgear]
        self.hair = hairstyles()[look.hair]
        self.away, self.hatted = figure.pose.gaze == "away", bool(self.gear.covers)
        self.shows_hair = self.gear.covers != "head"
        self.tags = [look.age, "away" if self.away else "facing", *(["hatted"] if self.hatted else [])]
        skin, hair = read("skins")[look.skin], read("hair_colours")[look.hair_colour]
        faded = greyed(hair["colour"], 0 if hair.get("dyed") else self.age.grey)
        figure.colours |= head_colours(skin["colour"], skin["shine"], faded)

    def _jaw(self, x: float, y: float) -> complex:
        """The head's space, with the chin as long as the age makes it and as low as the expression drops it."""
        low = ease((y + 2) / 11)
        y += low * (self.expression.jaw * ease((x + 16) / 20) + 12 * (self.age.jaw - 1))
        return self.space(x + low * (x - 14) * (self.age.jaw - 1) * 0.7, y)

    def _fitted(self, x: float, y: float) -> complex:
        at = fitted(self.figure.look.face, complex(x, y))
        return self._jaw(at.real, at.imag)

    def _nose(self, x: float, y: float) -> complex:
        return self.space(16 + (x - 16) * self.age.nose, -19 + (y + 19) * self.age.nose)

    def _worn(self, x: float, y: float) -> complex:
        """The headgear's space."""
        return self.space(x * self.hair.back / SKULL_BACK if self.gear.round_hair and x < 0 else x, y)

    def _paint(self, piece: Piece, slot: str, space: Space | None = None) -> None:
        self.figure.paint(piece.marks.get(slot, ()), space or self.space, *self.tags)

    def draw_behind(self) -> None:
        if self.shows_hair:
            if not self.away:
                draw_tails(self.figure, self.hair, hatted=self.hatted)
            self._paint(self.hair, "behind")
        self._paint(self.gear, "behind", self._worn)

    def draw(self) -> None:
        if not self.hatted:
            self._paint(self.hair, "buns")
        colour = self.figure.colour(self.gear.paints.get("head", "skin"))
        if self.away:
            self._back(colour)
        else:
            self._front(colour)
        self._paint(self.gear, "face", self._fitted)
        self._paint(self.gear, "eyes")
        if self.shows_hair:
            self._hair()
        elif "ear" not in self.gear.hides:
            self._ear()
        self._paint(self.gear, "hat", self._worn)

    def _back(self, colour: str) -> None:
        pen = self.figure.pen
        pen.solid(place(f"{CRANIUM} {FROM_BEHIND}", self.space)[0], colour, 6, 1.7)
        pen.strokes("12,-9 13,1 20,9", self.space, INK, 1.3)
        if "beard" not in self.gear.hides:
            self._paint(pieces("facial_hair")[self.figure.look.facial_hair], "away")
        self._paint(self.gear, "mask")
        if self.shows_hair:
            draw_tails(self.figure, self.hair, hatted=self.hatted)

    def _front(self, colour: str) -> None:
        figure, hidden = self.figure, self.gear.hides
        features = Features(figure, self.face, self.age, self.expression)
        beard = pieces("facial_hair")["none" if "beard" in hidden else figure.look.facial_hair]
        figure.pen.solid(place(f"{CRANIUM} {self.face.jaw}", self._jaw)[0], colour, 4, 1.7)
        if "head" not in self.gear.paints:
            figure.pen.patch(LIT, self._fitted, figure.colour("lit"))
            self._paint(self.age, "blush", self._fitted)
            self._paint(self.face, "skin", self._jaw)
            self._paint(self.age, "skin", self._fitted)
        self._paint(self.gear, "mask", self._fitted)
        self._paint(beard, "beard", self._fitted)
        if "eyes" not in hidden:
            features.eyes()
        if "mouth" not in hidden:
            features.mouth()
        self._paint(beard, "moustache", lambda x, y: self._fitted(x, y - self.age.lift))
        if "nose" not in hidden and "head" not in self.gear.paints:
            self._paint(self.face, "nose", self._nose)
        if "brows" not in hidden:
            features.brows()

    def _hair(self) -> None:
        draw_hair(self.figure, self.hair, hatted=self.hatted, away=self.away)
        if not self.hatted:
            self._paint(self.hair, "crown")
        if "ear" not in self.gear.hides and not self.hair.covers_ear:
            self._ear()
        self._paint(self.hair, "locks")

    def _ear(self) -> None:
        figure = self.figure
        space: Space = (lambda x, y: self.space(26 + x, y)) if self.away else self.space
        figure.pen.solid(place(EAR, space)[0], figure.colour("skin"), 2, 1)
        figure.pen.strokes(EAR_FOLDS, space, figure.colour("crease"), 1)
        self._paint(self.face, "ear", space)
