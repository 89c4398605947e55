"""Reading a sheet pasted from a wiki, a forum or a web page.

    markup     the text becomes rows of plain cells
    tables     column headings move down beside their values
    fields     "Name: Mika"
    ranks      "Agility 7", "Health 20/36"
    lists      the rows that hold moves and traits, which `items` reads from `phrases` and `move_numbers`
    workings   the sum beside a total
    findings   gathers what those find, and refuses contradictions
    reader     runs them in turn
    assembly   makes the build, and compares the sheet's totals with ours

Nothing is guessed in silence: whatever no step takes is handed back as not understood.
"""

from .reader import read_paste

__all__ = ["read_paste"]
