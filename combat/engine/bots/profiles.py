"""The kinds of bot: how well each plays, and what it likes to do."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, eq=False)
class Strength:
    name: str
    blurb: str
    slips: int = 0  # in how many decisions out of 100 it settles for a worse choice
    plans: bool = True  # saves AP, and uses add-ons, jumps and counters of any kind
    reads: bool = False  # watches both Health bars, and what the foe could do with their AP


@dataclass(frozen=True, eq=False)
class Temperament:
    """Each weight multiplies what the bot thinks a thing is worth."""

    name: str
    blurb: str
    patience: float = 1  # AP saved for the next round
    caution: float = 1  # its own Health
    counters: float = 1
    ranged: float = 1
    grapples: float = 1
    flurries: float = 1  # moves of several hits, and cheap ones
    distance: Literal["close", "far"] | None = None  # None goes by the sheet


STRENGTHS = {
    "rookie": Strength("Rookie", "Spends its AP as it comes, and often picks the wrong move.", slips=40, plans=False),
    "contender": Strength("Contender", "Saves up, counters and uses its supers, with the odd slip.", slips=8),
    "champion": Strength("Champion", "Counts your AP and your Health, and goes for the finish.", reads=True),
}
BASELINES = {
    "random": Strength("Random", "Any legal choice but leaving the fight.", plans=False),
    "greedy": Strength("Greedy", "The most expected damage dealt, and the least taken. No counters.", plans=False),
}
TEMPERAMENTS = {
    "natural": Temperament("Natural", "Plays whatever the sheet is best at."),
    "rushdown": Temperament(
        "Rushdown", "Gets close and never lets up.", patience=0.75, caution=0.85, flurries=1.25, distance="close"
    ),
    "zoner": Temperament("Zoner", "Keeps away and fires from afar.", ranged=1.4, distance="far"),
    "grappler": Temperament("Grappler", "Walks in for throws and holds.", grapples=1.5, distance="close"),
    "turtle": Temperament("Turtle", "Sits on its AP and waits to counter.", patience=1.15, caution=1.3, counters=1.3),
}


@dataclass(frozen=True)
class Bot:
    strength: str = "contender"
    temperament: str = "natural"

    def __post_init__(self) -> None:
        if self.strength not in STRENGTHS and self.strength not in BASELINES:
            raise ValueError(f"There is no bot of strength “{self.strength}”.")
        if self.temperament not in TEMPERAMENTS:
            raise ValueError(f"There is no bot of temperament “{self.temperament}”.")

    @property
    def skill(self) -> Strength:
        return STRENGTHS.get(self.strength) or BASELINES[self.strength]

    @property
    def temper(self) -> Temperament:
        return TEMPERAMENTS[self.temperament]


DEFAULT_BOT = Bot()
