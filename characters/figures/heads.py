"""The head: faces, ages, hair, facial hair and headgear.

Its slots, from back to front and all in the head's space, are `behind` (behind the whole body), `skull`, `beard`,
`hair`, `hat`, `ear` and `features`.
"""

from characters.figures.marks import Figure, Piece, pieces

SLOTS = ("skull", "beard", "hair", "hat", "ear", "features")


def _worn(figure: Figure) -> list[Piece]:
    look = figure.look
    return [
        pieces("faces")[look.face],
        pieces("ages")[look.age],
        pieces("facial_hair")[look.facial_hair],
        pieces("hair")[look.hair],
        pieces("headgear")[look.headgear],
    ]


def draw_behind(figure: Figure) -> None:
    """Whatever trails from the head. It is drawn before the body, or after it when the back is in view."""
    for piece in _worn(figure):
        figure.paint(piece.marks.get("behind", ()), figure.rig.head)


def draw_head(figure: Figure) -> None:
    """Everything above the neck."""
    worn = _worn(figure)
    hidden = {slot for piece in worn for slot in piece.hides}
    for slot in SLOTS:
        if slot not in hidden:
            for piece in worn:
                figure.paint(piece.marks.get(slot, ()), figure.rig.head)
