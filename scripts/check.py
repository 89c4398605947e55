"""`./run test`: pytest with any arguments given, and every other check beside it. One failure hides no other.

`./run test --quick` leaves out the wheel, the migrations and the tests marked `slow`, which include all that need a
database, a server or a browser. `./run test --browsers` runs only the tests in Firefox and WebKit.
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO

from thrash_site.server.data import throwaway_directory

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(sys.executable).parent
# Each source directory, and where the wheel must have it.
PACKAGED = {
    "thrash_site": "thrash_site",
    "campaigns": "campaigns",
    "characters": "characters",
    "combat": "combat",
    "templates": "thrash_site/templates",
    "static": "thrash_site/static",
}


def passes(log: IO[str], tool: str, *arguments: str, **variables: str) -> bool:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("THRASH_", "DATABASE_URL"))}
    inherited.pop("DJANGO_SETTINGS_MODULE", None)
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command that a test starts would compile the app again
    log.flush()
    done = subprocess.run([BIN / tool, *arguments], cwd=ROOT, env=inherited | variables, stdout=log, stderr=log)
    return done.returncode == 0


def migrations_are_complete(log: IO[str]) -> bool:
    with throwaway_directory() as directory:
        return passes(log, "python", "manage.py", "makemigrations", "--check", "--dry-run", THRASH_DATA=str(directory))


def wheel_is_complete(log: IO[str]) -> bool:
    with tempfile.TemporaryDirectory() as directory:
        if not passes(log, "python", "-m", "hatchling", "build", "--target", "wheel", "--directory", directory):
            return False
        with zipfile.ZipFile(next(Path(directory).glob("*.whl"))) as wheel:
            packed = set(wheel.namelist())
    wanted = {
        f"{destination}/{path.relative_to(ROOT / source)}"
        for source, destination in PACKAGED.items()
        for path in (ROOT / source).rglob("*")
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith(".")
    }
    for name in sorted(wanted - packed):
        print(f"Missing from the wheel: {name}", file=log)
    print(
        f"The wheel holds {len(wanted & packed)} of {len(wanted)} modules, templates, static and catalogue files.",
        file=log,
    )
    return wanted <= packed


Check = Callable[[IO[str]], bool]
QUICK_CHECKS: dict[str, Check] = {
    "ruff check": lambda log: passes(log, "ruff", "check"),
    "ruff format": lambda log: passes(log, "ruff", "format", "--check"),
    "djlint": lambda log: passes(log, "djlint", "templates"),
    "djlint for Jinja": lambda log: passes(log, "djlint", "templates", "--extension", "jinja", "--profile", "jinja"),
    "mypy": lambda log: passes(log, "mypy"),
    "import-linter": lambda log: passes(log, "lint-imports"),
}
CHECKS: dict[str, Check] = QUICK_CHECKS | {"migrations": migrations_are_complete, "wheel": wheel_is_complete}
PROCESSES = "3"  # one more than two cores, since tests often wait for a browser or a database
QUICK_PROCESSES = "2"  # these tests wait for nothing, and each process has to collect them all


def failed_checks(checks: dict[str, Check], log: IO[str]) -> list[str]:
    failed = []
    for name, check in checks.items():
        print(f"\n== {name}", file=log)
        if not check(log):
            failed.append(name)
    return failed


def main() -> None:
    if sys.argv[1:2] == ["--browsers"]:
        sys.exit(0 if passes(sys.stdout, "pytest", "tests/other_browsers", *sys.argv[2:]) else 1)
    quick = "--quick" in sys.argv
    arguments = [argument for argument in sys.argv[1:] if argument != "--quick"]
    options = ["-n", QUICK_PROCESSES, "-m", "not slow"] if quick else ["-n", PROCESSES]
    with tempfile.TemporaryFile("a+") as log, ThreadPoolExecutor(1) as beside:
        checking = beside.submit(failed_checks, QUICK_CHECKS if quick else CHECKS, log)
        tested = passes(sys.stdout, "pytest", *options, "--dist", "worksteal", *arguments)
        failed = checking.result() + ([] if tested else ["pytest"])
        log.seek(0)
        print(log.read(), end="", flush=True)
    if failed:
        sys.exit(f"\nFailed: {', '.join(failed)}")
    print(
        "\nThe quick checks passed. `./run test` runs the rest." if quick else "\nAll checks passed.", file=sys.stderr
    )


if __name__ == "__main__":
    main()
