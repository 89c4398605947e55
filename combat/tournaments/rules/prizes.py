"""What a match pays in a game of pure combat."""

from dataclasses import dataclass

from .matches import Match


@dataclass(frozen=True, slots=True)
class Prize:
    seed: int
    words: str
    numbers: tuple[str, ...]  # the catalogue's, to be added up


def prizes(match: Match) -> list[Prize]:
    """Once for the whole match. A draw, a bye and a walkover pay nothing."""
    winner, loser, fights = match.winner, match.loser, match.counted
    if match.status != "won" or not winner or not loser:
        return []
    words, numbers = "A win", ["match-win"]
    if all(fight.winner == winner and fight.corner(winner).unhurt for fight in fights):
        words, numbers = "A win without a scratch", ["match-perfect-win"]
    if fights[-1].by_super:
        words, numbers = f"{words}, finished with a super", [*numbers, "match-super-finish"]
    earned = [Prize(winner, words, tuple(numbers))]
    if any(fight.winner != winner or fight.corner(winner).halved for fight in fights):
        earned.append(Prize(loser, "A close loss", ("match-close-loss",)))
    return earned
