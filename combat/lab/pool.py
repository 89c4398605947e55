"""A few processes that play fights, for the length of one run.

`ProcessPoolExecutor` will not do: its processes cannot be killed at a cancel, and outlive a parent that is killed.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing import Pipe
from multiprocessing.connection import Connection, wait

from combat.engine.bots import Tally

from .plans import Batch, LabPlan

MOST_PROCESSES = 4


def size() -> int:
    """One core is left for live fights."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(1, min(MOST_PROCESSES, cores - 1))


class FightPool:
    """Raises EOFError or OSError if a process dies."""

    def __init__(self, plan: LabPlan, pipes: list[Connection]) -> None:
        self._plan, self._batches = plan.model_dump_json(), plan.batches()
        self._busy: dict[Connection, Batch | None] = dict.fromkeys(pipes)  # None while it starts up

    @property
    def is_done(self) -> bool:
        return not self._busy

    def collect(self, timeout: float) -> Iterator[tuple[Batch, Tally]]:
        """What is ready within that many seconds. Each process that answers gets its next batch."""
        for pipe in wait(list(self._busy), timeout):
            assert isinstance(pipe, Connection)
            batch, tally = self._busy.pop(pipe), pipe.recv()
            if batch:
                yield batch, tally
            if following := next(self._batches, None):
                if not batch:
                    pipe.send(self._plan)
                pipe.send(following)
                self._busy[pipe] = following


@contextmanager
def pool_for(plan: LabPlan) -> Iterator[FightPool]:
    with ExitStack() as stack:
        yield FightPool(plan, [stack.enter_context(_process()) for _ in range(size())])


@contextmanager
def _process() -> Iterator[Connection]:
    ours, theirs = Pipe()
    with ours:
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "combat.lab.pool_process", str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                # Out of Ctrl-C's way, but not in a session of its own, which Linux would give a full share of the CPU.
                process_group=0,
            )
        try:
            yield ours
        finally:
            process.kill()
            process.wait()
