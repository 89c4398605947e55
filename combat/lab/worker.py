"""The worker process: reads a plan, then answers each batch with its tally until the server goes away."""

import os
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

NICENESS = 10  # a fight comes first; any lower in priority, and a busy laptop would never finish a run


def main() -> None:
    os.nice(NICENESS)

    from combat.lab.plans import LabPlan  # loading the engine is work too, so it comes after stepping back

    with Connection(int(sys.argv[1])) as server, suppress(EOFError, ConnectionError):
        server.send(None)
        plan = LabPlan.model_validate_json(server.recv())
        while True:
            server.send(plan.play(server.recv()))


if __name__ == "__main__":
    main()
