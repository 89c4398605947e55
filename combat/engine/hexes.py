"""Hex geometry. A hex is (column, row); hexes are pointy-topped, and odd rows sit half a hex to the right."""

from collections.abc import Iterator
from itertools import count

Hex = tuple[int, int]
Path = tuple[Hex, ...]  # the hexes entered, in order; empty for staying put

_EVEN_ROW = ((1, 0), (-1, 0), (0, -1), (-1, -1), (0, 1), (-1, 1))
_ODD_ROW = ((1, 0), (-1, 0), (1, -1), (0, -1), (1, 1), (0, 1))
_NUDGE = 1e-6  # settles a line that runs exactly along an edge


def neighbours(hex: Hex) -> list[Hex]:
    column, row = hex
    return [(column + across, row + down) for across, down in (_ODD_ROW if row % 2 else _EVEN_ROW)]


def distance(a: Hex, b: Hex) -> int:
    q, r = _slant(b) - _slant(a), b[1] - a[1]
    return max(abs(q), abs(r), abs(q + r))


def ray(start: Hex, through: Hex) -> Iterator[Hex]:
    """The endless straight line from one hex through another, without the first."""
    length = distance(start, through)
    if not length:
        return
    q, r = _slant(start), start[1]
    q_step, r_step = (_slant(through) - q) / length, (through[1] - r) / length
    for step in count(1):
        yield _nearest(q + q_step * step + _NUDGE, r + r_step * step + _NUDGE)


def _slant(hex: Hex) -> int:
    return hex[0] - hex[1] // 2


def _nearest(q: float, r: float) -> Hex:
    s = -q - r
    whole_q, whole_r, whole_s = round(q), round(r), round(s)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s - s)
    if off_q > off_r and off_q > off_s:
        whole_q = -whole_r - whole_s
    elif off_r > off_s:
        whole_r = -whole_q - whole_s
    return whole_q + whole_r // 2, whole_r
