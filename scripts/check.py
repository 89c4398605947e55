"""`./run test`: every check, then pytest with any arguments given. One failure does not hide the rest."""

import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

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


def passes(tool: str, *arguments: str, **variables: str) -> bool:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("THRASH_", "DATABASE_URL"))}
    inherited.pop("DJANGO_SETTINGS_MODULE", None)
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command that a test starts would compile the app again
    return subprocess.run([BIN / tool, *arguments], cwd=ROOT, env=inherited | variables).returncode == 0


def migrations_are_complete() -> bool:
    with throwaway_directory() as directory:
        return passes("python", "manage.py", "makemigrations", "--check", "--dry-run", THRASH_DATA=str(directory))


def wheel_is_complete() -> bool:
    with tempfile.TemporaryDirectory() as directory:
        if not passes("python", "-m", "hatchling", "build", "--target", "wheel", "--directory", directory):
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
        print(f"Missing from the wheel: {name}")
    print(f"The wheel holds {len(wanted & packed)} of {len(wanted)} modules, templates, static and catalogue files.")
    return wanted <= packed


CHECKS: dict[str, Callable[[], bool]] = {
    "ruff check": lambda: passes("ruff", "check"),
    "ruff format": lambda: passes("ruff", "format", "--check"),
    "mypy": lambda: passes("mypy"),
    "import-linter": lambda: passes("lint-imports"),
    "migrations": migrations_are_complete,
    "wheel": wheel_is_complete,
    "pytest": lambda: passes("pytest", "-n", "2", "--dist", "worksteal", *sys.argv[1:]),
}


def main() -> None:
    failed = []
    for name, check in CHECKS.items():
        sys.stdout.flush()
        print(f"\n== {name}", file=sys.stderr)
        if not check():
            failed.append(name)
    if failed:
        sys.exit(f"\nFailed: {', '.join(failed)}")
    print("\nAll checks passed.", file=sys.stderr)


if __name__ == "__main__":
    main()
