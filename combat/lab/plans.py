"""What a run is to do, and what it found. Both are stored."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self
from uuid import UUID

from pydantic import BaseModel, ConfigDict

from combat import engine
from combat.engine.bots import Bot, Tally, simulate

SEED = "balance lab"  # fixed, so that a question has one answer, and before and after meet the same dice
DUELS_IN_A_BATCH = 20


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class LabEntrant(Stored):
    key: str
    name: str
    side: str = ""
    in_party: bool = False
    copy_of: str = ""  # "Thug", for Thug 3


class LabTrial(Stored):
    world: int = 0  # 0 is how things are; 1 is after the change
    pair: tuple[str, str] | None = None  # a duel between these two; None is everyone at once


class Question(Stored):
    kind: Literal["encounter", "grid", "rule", "advance"]
    cast: tuple[LabEntrant, ...]  # for an Advance, its buyer comes first
    trials: tuple[LabTrial, ...]
    fights: int  # in each trial
    notes: tuple[str, ...] = ()  # how it was played, for the reader
    fight: UUID | None = None  # the prepared fight that was tried


@dataclass(frozen=True, slots=True)
class Batch:
    trial: int
    fights: range


class LabPlan(Stored):
    format: Literal["thrash-lab-plan/1"] = "thrash-lab-plan/1"
    question: Question
    worlds: tuple[dict[str, Any], ...]  # each a fight's set-up that holds the whole cast
    bots: dict[str, Bot]

    @property
    def total(self) -> int:
        return len(self.question.trials) * self.question.fights

    def batches(self) -> Iterator[Batch]:
        """Every trial gets a share in turn, so a run that is cut short still has an answer."""
        question = self.question
        fighters = 2 if question.trials[0].pair else len(question.cast)
        size = max(1, DUELS_IN_A_BATCH * 4 // fighters**2)
        for first in range(0, question.fights, size):
            for trial in range(len(question.trials)):
                yield Batch(trial, range(first, min(first + size, question.fights)))

    @cached_property
    def _setups(self) -> list[engine.Setup]:
        return [engine.setup_from_json(world) for world in self.worlds]

    def play(self, batch: Batch) -> Tally:
        trial = self.question.trials[batch.trial]
        setup = self._setups[trial.world]
        if trial.pair:
            setup = replace(setup, entrants=tuple(setup.cast[key] for key in trial.pair))
        seed = f"{SEED} {trial.pair}"
        return Tally.of(simulate(setup, self.bots, seed, batch.fights, swap=trial.pair is not None))


class Score(Stored):
    """A `Tally`, in a shape that JSON can hold."""

    fights: int
    draws: int
    wins: dict[str, int]
    rounds: dict[int, int]
    falls: dict[str, int]
    moves: tuple[tuple[str, str, int, int], ...]  # the fighter, the move, its uses and its damage

    @classmethod
    def of(cls, tally: Tally) -> Self:
        moves = [(*move, tally.uses[move], damage) for move, damage in sorted(tally.damage.items())]
        counts = {name: dict(getattr(tally, name)) for name in ("wins", "rounds", "falls")}
        return cls.model_validate({"fights": tally.fights, "draws": tally.draws, "moves": moves, **counts})

    @property
    def tally(self) -> Tally:
        return Tally(
            fights=self.fights,
            draws=self.draws,
            wins=Counter(self.wins),
            rounds=Counter(self.rounds),
            falls=Counter(self.falls),
            uses=Counter({(key, move): uses for key, move, uses, _ in self.moves}),
            damage=Counter({(key, move): damage for key, move, _, damage in self.moves}),
        )


class LabFindings(Stored):
    format: Literal["thrash-lab-findings/1"] = "thrash-lab-findings/1"
    question: Question
    scores: tuple[Score, ...]  # one for each trial
