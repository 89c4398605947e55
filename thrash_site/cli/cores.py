"""Spreading simulated fights over the machine's cores."""

import os
import signal
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

from combat.engine import Setup
from combat.engine.bots import Bot, Tally, simulate

BATCH = 25  # fights; few, so that no core waits long for another, and Ctrl-C takes effect at once
_runs: Sequence["Run"] = ()  # sent to each worker once, so that its bots keep their caches between batches


@dataclass(frozen=True)
class Run:
    """A number of simulated fights of one setup."""

    setup: Setup
    bots: Mapping[str, Bot]
    seed: str
    fights: int

    def play(self, first: int) -> Tally:
        numbers = range(first, min(self.fights, first + BATCH))
        return Tally.of(simulate(self.setup, self.bots, self.seed, numbers, swap=True))


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batches(runs: Sequence[Run], jobs: int | None = None) -> Iterator[tuple[int, Tally]]:
    """Yield the index of a run and the tally of one batch of its fights, until all are played."""
    tasks = [(index, first) for index, run in enumerate(runs) for first in range(0, run.fights, BATCH)]
    workers = min(jobs or usable_cores(), len(tasks))
    if workers < 2:
        yield from ((index, runs[index].play(first)) for index, first in tasks)
        return
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(runs,))
    try:
        yield from pool.map(_play, tasks)
    finally:
        pool.shutdown(cancel_futures=True)


def tallies(runs: Sequence[Run], jobs: int | None = None) -> list[Tally]:
    found = [Tally() for _ in runs]
    for index, tally in batches(runs, jobs):
        found[index] += tally
    return found


def _start_worker(runs: Sequence[Run]) -> None:
    global _runs
    _runs = runs
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play(task: tuple[int, int]) -> tuple[int, Tally]:
    index, first = task
    return index, _runs[index].play(first)
