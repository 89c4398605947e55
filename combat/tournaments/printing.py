"""The printed bracket. A knock-out tree is laid out here, in millimetres, to fill one page."""

from base64 import b64encode
from dataclasses import dataclass
from unicodedata import east_asian_width
from uuid import UUID

from characters.models import Portrait

from .board import Board, MatchCard

TEMPLATE = "combat/tournaments/print.html"
_AREA = {"a4": (186, 270), "letter": (192, 252)}  # inside the margins, upright
_HEADING = 32
_LETTER, _BESIDE_A_NAME = 2.2, 12  # a generous letter's width, and what the seed and the score take
_UPRIGHT_ABOVE = 8  # matches in the first round


@dataclass(frozen=True)
class Box:
    """A match, by its left edge and its middle. `reach` is how far up and down its two feeders are."""

    card: MatchCard
    left: float
    middle: float
    reach: float


@dataclass(frozen=True)
class Tree:
    upright: bool
    height: float
    box_width: float
    gap: float  # between rounds, for the connecting lines
    line_height: float
    rounds: list[tuple[str, float, list[Box]]]  # name, left edge, boxes
    champion_left: float

    @property
    def middle(self) -> float:
        return self.height / 2


def _tree(board: Board, paper: str) -> Tree:
    rounds = board.rounds
    slots = len(rounds[0][1])
    upright = slots > _UPRIGHT_ABOVE
    width, height = _AREA[paper] if upright else _AREA[paper][::-1]
    height -= _HEADING
    gap = 3 if upright else 8
    column = (width + gap) / (len(rounds) + 1)
    drawn = []
    for n, (name, cards) in enumerate(rounds):
        pitch = height / len(cards)
        boxes = [Box(card, n * column, (row + 0.5) * pitch, pitch / 4 if n else 0) for row, card in enumerate(cards)]
        drawn.append((name, n * column, boxes))
    return Tree(upright, height, column - gap, gap, min(10, height / slots * 0.4), drawn, len(rounds) * column)


def _width(name: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in name)


def _portraits(board: Board) -> dict[UUID, str]:
    """Those of the players' fighters, as data addresses."""
    pictured = [who.fighter for who in board.entrants.values() if who.fighter and who.fighter.portrait_version]
    return {
        each.fighter_id: f"data:image/webp;base64,{b64encode(each.webp).decode()}"
        for each in Portrait.objects.filter(fighter__in=pictured)
    }


def context(board: Board, paper: str) -> dict[str, object]:
    tree = _tree(board, paper) if board.bracket.plan.format == "elimination" else None
    # In the first round a face, as wide as the line is high, stands beside each name.
    room = (tree.box_width - _BESIDE_A_NAME - tree.line_height) / _LETTER if tree else 0
    return {
        "board": board,
        "paper": paper,
        "tree": tree,
        "portraits": _portraits(board),
        "has_long_names": any(_width(name) > room for name in board.names.values()),  # then a key spells them out
        "blank_bouts": range(0 if board.bracket.is_over else board.bracket.plan.size - 1 - len(board.cards)),
    }
