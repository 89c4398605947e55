"""GM-only passages: taking them out of a note, and putting them back after a player's edit.

They are found line by line, whatever Markdown is round them, so nothing that a player types can open one to view.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass

from thrash_site.passage_syntax import OPENS

from .merging import matching_lines

OPENING, CLOSING = "::: gm", ":::"


@dataclass(slots=True)
class _Passage:
    after: int  # how many shared lines come before it
    lines: list[str]


def lines_of(text: str) -> list[str]:
    """As markdown-it counts them."""
    return re.split(r"\r\n?|\n", text)


def has_passages(text: str) -> bool:
    return any(map(OPENS.match, lines_of(text)))


def shared_part(text: str) -> str:
    """Without the passages, and without a gap where one was."""
    return "\n".join(_split(text)[0]) if has_passages(text) else text


def tidied(text: str) -> str:
    """With each passage between the usual two lines. One that was never closed runs to the end."""
    return _joined(*_split(text)) if has_passages(text) else text


def escaped(text: str) -> str:
    """A line that would open a passage becomes ordinary text."""
    if not has_passages(text):
        return text
    return "\n".join(line.replace(":", "\\:", 1) if OPENS.match(line) else line for line in lines_of(text))


def only_passages(text: str) -> str:
    return "\n\n".join("\n".join(passage.lines) for passage in _split(text)[1])


def carried_over(whole: str, edited: str) -> str:
    """`edited` is a new wording of the shared part of `whole`. Each passage goes back after the line it followed."""
    (old, passages), new = _split(whole), lines_of(escaped(edited)) if edited else []
    was, now = ([number for number, line in enumerate(lines) if line.strip()] for lines in (old, new))
    places = _places([old[number] for number in was], [new[number] for number in now])
    for passage in passages:
        stood_apart = not 0 < passage.after < len(old) or not old[passage.after - 1].strip()
        place = places[bisect_left(was, passage.after)]
        if stood_apart or not place:
            passage.after = now[place] if place < len(now) else len(new)
        else:
            passage.after = now[place - 1] + 1
    return _joined(new, passages)


def _places(old: list[str], new: list[str]) -> list[int]:
    """For each count of old lines, the count of new ones that ends with the same line, moved or reworded."""
    matches, places = matching_lines(old, new), [0]
    counts, where = (Counter(old), Counter(new)), {line: number for number, line in enumerate(new)}
    for number, line in enumerate(old):
        if counts[0][line] == counts[1][line] == 1:
            places.append(where[line] + 1)
        else:
            places.append(matches[number] + 1 if number in matches else places[-1])
    return places


def _split(text: str) -> tuple[list[str], list[_Passage]]:
    shared: list[str] = []
    passages: list[_Passage] = []
    depth = 0
    for typed in lines_of(text):
        line = typed
        while opening := OPENS.match(line):
            if not depth:
                passages.append(_Passage(len(shared), []))
            depth, line = depth + 1, line[opening.end() :]
        if not depth:
            follows_one = passages and passages[-1].after == len(shared)
            if line.strip() or not follows_one or (shared and shared[-1].strip()):
                shared.append(line)
            continue
        if line.rstrip().endswith(CLOSING):
            depth, line = depth - 1, re.sub(r"^[\s:]+", "", line[::-1])[::-1]
        if line == typed or line.strip("> \t"):
            passages[-1].lines.append(line)
    while shared and not shared[-1].strip():
        shared.pop()
    return shared, passages


def _joined(shared: list[str], passages: list[_Passage]) -> str:
    at = defaultdict(list)
    for passage in passages:
        at[min(passage.after, len(shared))].append(passage)
    lines: list[str] = []
    for number in range(len(shared) + 1):
        for passage in at[number]:
            if number == len(shared) and lines and lines[-1].strip():
                lines.append("")
            apart = not lines or not lines[-1].strip()
            lines += [OPENING, *passage.lines, CLOSING, *[""] * apart]
        lines += shared[number : number + 1]
    return "\n".join(lines).rstrip("\n")
