"""Reading a sheet pasted from a wiki, a forum or a web page.

    markup     the text becomes rows of plain cells
    tables     column headings move down beside their values
    fields     "Name: Mika"
    ranks      "Agility 7"
    lists      moves and traits
    findings   gathers what those find, and refuses contradictions
    reader     runs them in turn, and makes the build

Nothing is guessed in silence: whatever no step takes is handed back as not understood.
"""

from .reader import read_paste

__all__ = ["read_paste"]
