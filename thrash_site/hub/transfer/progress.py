"""Counting the rows that an import or export has dealt with."""

from collections.abc import Callable


class Progress:
    """`report` is given the percentage after each step. It may raise, to stop the work."""

    def __init__(self, report: Callable[[int], None] = lambda percent: None) -> None:
        self._report = report
        self.total = self._done = 0

    def advance(self, rows: int = 1) -> None:
        """It stops at 99, since the result has still to be saved."""
        self._done += rows
        self._report(min(99, 100 * self._done // max(1, self.total)))
