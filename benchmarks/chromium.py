"""Which Chromium the benchmarks, the scripts and the tests drive."""

import shutil
from pathlib import Path

BROWSERS = [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]
ARGUMENTS = ["--no-proxy-server", "--disable-gpu"]  # or a machine with no graphics card would imitate one, slowly


def system_browser() -> str | None:
    """None leaves it to Playwright's own, which `./run test` installs where Chromium comes only as a snap."""
    paths = [path for name in BROWSERS if (path := shutil.which(name))]
    return next((path for path in paths if not Path("/snap/bin/chromium").exists() or "chrome" in path.lower()), None)
