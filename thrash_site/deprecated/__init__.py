"""Keeps the names of earlier releases importable, with a `DeprecationWarning`. `names.toml` lists them all.

Each top-level package calls `install`. No other module knows what it used to be called.
"""

import sys

from .finder import DeprecatedNamesFinder


def install() -> None:
    if not any(isinstance(finder, DeprecatedNamesFinder) for finder in sys.meta_path):
        sys.meta_path.insert(0, DeprecatedNamesFinder())
