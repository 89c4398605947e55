"""`names.toml`, loaded. Its opening comment explains the four parts."""

import tomllib
from pathlib import Path

_table = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))

MODULES: dict[str, str] = _table["modules"]
NAMES: dict[str, dict[str, str]] = _table["names"]
METHODS: dict[str, dict[str, dict[str, str]]] = _table["methods"]
REMOVED: dict[str, str] = _table["removed"]
