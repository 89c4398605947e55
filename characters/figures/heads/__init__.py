"""Everything above the neck: faces, expressions, ages, hair, facial hair and headgear.

All of it is drawn in the head's space, three-quarters on, with the line of the nose at x = 15 and the eyes at y = -20.
Marks here may also use the tags `facing` or `away` (the back of the head is in view), `hatted` and the age, and the
colours of `colours`.
"""

from characters.figures.heads.head import Head
from characters.figures.marks import Figure


def draw_behind(figure: Figure) -> None:
    """Whatever trails from the head. It is drawn before the body, or after it when the back is in view."""
    Head(figure).draw_behind()


def draw_head(figure: Figure) -> None:
    Head(figure).draw()
