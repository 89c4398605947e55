"""Try the product as someone gets it without a checkout: from the wheel, and with `pip install git+file://…`.

Each goes into a clean environment in a temporary directory, with the newest dependencies that pyproject.toml allows.
The git install takes the last commit. This needs a package index, and the system packages that `./run` installs.
"""

import os
import re
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
FIGHTERS = [ROOT / "docs/examples/mika.json", ROOT / "docs/examples/bruno.json"]
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("THRASH_", "DATABASE_", "DJANGO_", "PYTHON"))
}
LINK = re.compile(r'href="(/c/[^"?#]+)"')
ASSET = re.compile(r"""(?:href="|src="|url\("?|from ")((?:/static/|\.\.?/)[^"#)]+)""")


def require(condition: object, what: str) -> None:
    if not condition:
        sys.exit(f"NO  {what}")
    print(f"ok  {what}", flush=True)


def output_of(*command: str | Path, cwd: Path) -> str:
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"NO  {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


@contextmanager
def demo(thrash: Path, home: Path) -> Iterator[str]:
    """The GM's sign-in link."""
    command = [str(thrash), "demo", "--port", "0"]
    with subprocess.Popen(command, cwd=home, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next((line.split()[-1] for line in server.stdout or () if line.split()[:1] == ["GM"]), "")
            require(link, "thrash demo starts")
            yield link
        finally:
            server.terminate()


def browse(link: str) -> None:
    """The campaign's home, the pages that it links to, and all that they load. Any HTTP error ends the trial."""
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    fetched: dict[str, bytes] = {}

    def fetch(url: str) -> str:
        if url not in fetched:
            with browser.open(url, timeout=120) as response:
                fetched[url] = response.read()
            for asset in ASSET.findall(fetched[url].decode(errors="ignore")):
                fetch(urljoin(url, asset))
        return fetched[url].decode(errors="ignore")

    pages = "".join(fetch(urljoin(link, path)) for path in set(LINK.findall(fetch(link))))
    for kind in ("css", "js", "woff2|ttf"):
        count = sum(bool(re.search(rf"\.({kind})$", url)) for url in fetched)
        require(count, f"the demo serves {count} files of {kind}")
    sheet = next(path for path in LINK.findall(pages) if re.search(r"/fighters/[\da-f-]{36}/$", path))
    fetch(pdf := urljoin(link, f"{sheet}sheet-a4.pdf"))
    require(fetched[pdf].startswith(b"%PDF"), "the demo prints a sheet")


def trial(requirement: str, home: Path) -> None:
    print(f"\n== pip install {requirement}", flush=True)
    venv.create(home, with_pip=True)
    output_of(home / "bin/pip", "install", "--no-compile", requirement, cwd=home)
    thrash = home / "bin/thrash"
    require("ok  Database" in output_of(thrash, "doctor", "--data", home.parent / "data", cwd=home), "thrash doctor")
    shown = output_of(thrash, "sheet", FIGHTERS[0], "--pdf", "mika.pdf", cwd=home)
    require("mika" in shown.lower() and (home / "mika.pdf").read_bytes().startswith(b"%PDF"), "thrash sheet --pdf")
    require("Bruno" in output_of(thrash, "simulate", *FIGHTERS, "--fights", "10", cwd=home), "thrash simulate")
    with demo(thrash, home) as link:
        browse(link)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        directory.chmod(0o711)  # under root, PostgreSQL's user must be able to pass through
        output_of(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", name, cwd=ROOT)
        trial(str(next(directory.glob("*.whl"))), directory / "from-wheel")
        trial(f"git+{ROOT.as_uri()}", directory / "from-git")
    print("\nBoth installs work.")


if __name__ == "__main__":
    main()
