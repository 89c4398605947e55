"""The system packages that the app needs. `./run` reads this before anything is installed: standard library only."""

import ctypes.util
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from thrash_site.server.postgres import installed_versions


@dataclass(frozen=True)
class Package:
    name: str
    need: str
    present: Callable[[], object]
    apt: str
    brew: str = ""


def has_library(name: str) -> bool:
    homebrew = [Path(prefix, f"lib{name}.dylib") for prefix in ("/opt/homebrew/lib", "/usr/local/lib")]
    return any(path.exists() for path in homebrew) or bool(ctypes.util.find_library(name))


def has_font(pattern: str) -> bool:
    """`pattern` is fontconfig's. macOS comes with fonts for every script."""
    if sys.platform == "darwin":
        return True
    return bool(shutil.which("fc-list") and subprocess.run(["fc-list", pattern], capture_output=True).stdout)


PACKAGES = [
    Package("PostgreSQL", "database", installed_versions, "postgresql", "postgresql@17"),
    Package("Pango", "printing", lambda: has_library("pangoft2-1.0"), "libpango-1.0-0 libpangoft2-1.0-0", "pango"),
    Package("HarfBuzz", "printing", lambda: has_library("harfbuzz-subset"), "libharfbuzz-subset0", "harfbuzz"),
    Package("a Japanese font", "printing", lambda: has_font(":lang=ja"), "fontconfig fonts-ipaexfont-gothic"),
    Package("a Korean font", "printing", lambda: has_font(":lang=ko"), "fontconfig fonts-nanum"),
    Package("fonts for other scripts", "printing", lambda: has_font("Noto Sans Thai"), "fontconfig fonts-noto-core"),
]


def how_to_get(package: Package) -> str:
    if shutil.which("apt-get"):
        return f"sudo apt-get install {package.apt}"
    if sys.platform == "darwin" and package.brew:
        return f"brew install {package.brew}"
    return f"install it with your package manager (Debian calls it {package.apt})"
