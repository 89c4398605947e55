"""Time in the story, counted in minutes."""

from .problems import counted

HOUR = 60
DAY = 24 * HOUR


def day_after(minutes: int) -> int:
    """The story starts on day 1."""
    return 1 + minutes // DAY


def in_words(minutes: int) -> str:
    unit, name = next(each for each in ((DAY, "day"), (HOUR, "hour"), (1, "minute")) if minutes % each[0] == 0)
    return counted(minutes // unit, name)
