"""Reads the package's data files."""

import hashlib
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parent


@cache
def read(name: str) -> dict[str, Any]:
    """The entries of `data/NAME.toml`, or of all the files in `data/NAME/`, by id. Shared, so never change them."""
    folder = PACKAGE / "data" / name
    entries: dict[str, Any] = {}
    for path in sorted(folder.glob("*.toml")) if folder.is_dir() else [folder.with_suffix(".toml")]:
        more = tomllib.loads(path.read_text(encoding="utf-8"))
        if twice := entries.keys() & more.keys():
            raise ValueError(f"{path.name} repeats {', '.join(sorted(twice))} from another file in {name}.")
        entries |= more
    return entries


def _digest() -> str:
    paths = sorted(path for path in PACKAGE.rglob("*") if path.suffix in {".py", ".toml"})
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:10]


VERSION = _digest()  # changes whenever a drawing might, so an address that holds it can be cached for good
