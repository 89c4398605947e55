#!/usr/bin/env python3
"""Django's command line, on the same data directory and private database as `thrash serve`."""

import os
import signal
import sys
from pathlib import Path

VENV = Path(__file__).resolve().parent / ".venv"


def main() -> None:
    try:
        from django.core.management import execute_from_command_line

        from thrash_site.server import StartupError, data
    except ImportError:
        python = VENV / "bin" / "python"
        if Path(sys.prefix).resolve() == VENV.resolve() or not python.exists():
            sys.exit("The Python packages are not installed. Run ./run --help once to install them.")
        os.execv(python, [str(python), *sys.argv])

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # leave through the `with`, which stops the database
    try:
        with data.environment():
            execute_from_command_line()
    except StartupError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
