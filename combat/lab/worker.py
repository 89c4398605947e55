"""The worker process: reads a plan, then answers each batch with its tally until the server goes away."""

import os
import sys
from contextlib import suppress
from multiprocessing.connection import Connection


def main() -> None:
    os.nice(19)
    if sys.platform == "linux":
        with suppress(OSError):  # only ever run on a core that nobody else wants
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))

    from combat.lab.plans import Plan  # loading the engine is work too, so it comes after stepping back

    with Connection(int(sys.argv[1])) as server, suppress(EOFError, ConnectionError):
        server.send(None)
        plan = Plan.model_validate_json(server.recv())
        while True:
            server.send(plan.play(server.recv()))


if __name__ == "__main__":
    main()
