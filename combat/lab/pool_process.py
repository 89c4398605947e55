"""One process of a pool: it reads a plan, then answers each batch with its tally until its pipe closes."""

import os
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

NICENESS = 10  # a fight comes first; any lower in priority, and a busy laptop would never finish a run


def main() -> None:
    os.nice(NICENESS)

    from combat.lab.plans import LabPlan  # loading the engine is work too, so it comes after lowering the priority

    with Connection(int(sys.argv[1])) as pipe, suppress(EOFError, ConnectionError):
        pipe.send(None)
        plan = LabPlan.model_validate_json(pipe.recv())
        while True:
            pipe.send(plan.play(pipe.recv()))


if __name__ == "__main__":
    main()
