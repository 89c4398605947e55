"""Several checkouts in one run. Their servers take turns, request by request, so that noise hits them all alike."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from .report import Figure, milliseconds
from .rig import ROOT

WARM_UP = 10  # requests that are not counted

Row = list[Figure]  # one figure, for each checkout


@dataclass
class Checkout:
    """The process that drives one checkout's server. See `driver.py`."""

    name: str
    process: subprocess.Popen[str]

    def send(self, method: str, *arguments: object) -> None:
        print(json.dumps([method, *arguments]), file=self.process.stdin, flush=True)

    def receive(self) -> Any:
        assert self.process.stdout
        if line := self.process.stdout.readline():
            return json.loads(line)
        raise click.ClickException(f"The benchmark of {self.name} failed. Its error is above.")


@contextmanager
def directory_of(name: str) -> Iterator[Path]:
    """A checkout as it is, or a temporary copy of a commit."""
    if (Path(name) / "benchmarks").is_dir():
        yield Path(name).resolve()
        return
    if not shutil.which("git"):
        raise click.UsageError(f"{name} is not a part, a commit or a checkout's directory. Commits need git.")
    archive = subprocess.run(["git", "archive", "--end-of-options", name], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise click.UsageError(f"{name} is not a part, a commit or a checkout's directory.")
    with tempfile.TemporaryDirectory(prefix="thrash-compare-") as copy:
        subprocess.run(["tar", "-x", "-C", copy], input=archive.stdout, check=True)
        yield Path(copy)


@contextmanager
def started(names: Sequence[str]) -> Iterator[list[Checkout]]:
    """The named checkouts and, last, this one. All run on this Python and its packages."""
    with ExitStack() as stack:
        directories = [stack.enter_context(directory_of(name)) for name in names]
        checkouts = []
        for name, directory in zip([*names, "this checkout"], [*directories, ROOT], strict=True):
            process = subprocess.Popen(
                [sys.executable, "-P", str(ROOT / "benchmarks" / "driver.py")],
                cwd=directory,
                env=os.environ | {"PYTHONPATH": str(directory)},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            checkouts.append(Checkout(name, stack.enter_context(process)))
        yield checkouts


def at_once(checkouts: Sequence[Checkout], method: str, *arguments: object) -> list[Any]:
    for checkout in checkouts:
        checkout.send(method, *arguments)
    return [checkout.receive() for checkout in checkouts]


def in_turn(checkouts: Sequence[Checkout], turn: int, method: str, *arguments: object) -> list[Any]:
    """One after another. The order reverses with each turn, and the answers are in the order of `checkouts`."""
    answers: list[Any] = [None] * len(checkouts)
    for place, checkout in sorted(enumerate(checkouts), reverse=turn % 2 == 1):
        checkout.send(method, *arguments)
        answers[place] = checkout.receive()
    return answers


def percentiles(turns: Sequence[Sequence[float]], percentile: int = 50) -> list[float]:
    """In milliseconds, for each checkout."""
    return [milliseconds(times, percentile) for times in zip(*turns, strict=True)]


def _row(work: str, values: Sequence[float], floors: Sequence[float]) -> Row:
    return [Figure(work, value, "ms", floor=floor) for value, floor in zip(values, floors, strict=True)]


def fight(checkouts: Sequence[Checkout], taps: int) -> Iterator[Row]:
    at_once(checkouts, "open_fight")
    measured, floors = [], []
    for turn in range(WARM_UP + taps):
        floors.append(in_turn(checkouts, turn, "tap", True))
        measured.append(in_turn(checkouts, turn, "tap", False))
    at_once(checkouts, "close_screens")
    for percentile in (50, 95):
        values, least = (percentiles(turns[WARM_UP:], percentile) for turns in (measured, floors))
        yield _row(f"One fight: tap to six screens, p{percentile}", values, least)


def pages(
    checkouts: Sequence[Checkout], *, sessions: int, clicks: int, visits: int, only: str, listing: bool
) -> Iterator[Row]:
    """The pages that all the checkouts have. A page's time is the median of its visits after the first."""
    shared = set.intersection(*map(set, at_once(checkouts, "open_pages", sessions, clicks)))
    times: dict[str, list[list[float]]] = {name: [] for name in sorted(shared) if only in name}
    if not times:
        raise click.UsageError(f"No page has {only!r} in its name.")
    floor_times = []
    for turn in range(WARM_UP):
        in_turn(checkouts, turn, "visit", "floor")
    for visit in range(1 + visits):
        for turn, name in enumerate(times, start=visit):
            floor_times.append(in_turn(checkouts, turn, "visit", "floor"))
            times[name].append(in_turn(checkouts, turn, "visit", name))
    at_once(checkouts, "close_screens")

    floors = percentiles(floor_times)
    usual = {name: _row(f"`{name}`", percentiles(turns[1:]), floors) for name, turns in times.items()}
    first = {name: _row(f"`{name}`, first visit", percentiles(turns[:1]), floors) for name, turns in times.items()}
    yield _ranked(f"The median of {len(times)} pages at {sessions} sessions", usual, len(times) // 2)
    yield _ranked("… the slowest", usual, 0)
    yield _ranked("… the slowest first visit", first, 0)
    for rows in (usual, first) if listing else ():
        yield from sorted(rows.values(), key=lambda row: row[-1].value, reverse=True)


def _ranked(work: str, rows: dict[str, Row], rank: int) -> Row:
    """Each checkout's own page at that rank, counting from its slowest."""
    row = []
    for figures in zip(*rows.values(), strict=True):
        name, figure = sorted(zip(rows, figures, strict=True), key=lambda pair: -pair[1].value)[rank]
        row.append(replace(figure, work=f"{work} (`{name}`)"))
    return row


def whole_part(checkouts: Sequence[Checkout], part: str) -> Iterator[Row]:
    """For the parts that cannot take turns: one checkout after another."""
    for figures in zip(*in_turn(checkouts, 0, "figures", part), strict=True):
        yield [Figure(**figure) for figure in figures]


def heading(checkouts: Sequence[Checkout]) -> str:
    return f"| work | {' | '.join(each.name for each in checkouts)} |\n|---|{'---|' * len(checkouts)}"


def line(row: Row) -> str:
    """What ends a figure's name in brackets, such as which page was the slowest, goes into that checkout's cell."""
    cells = []
    for figure in row:
        work, *details = re.split(r" \((.*)\)$", figure.work)
        times_floor = f", {figure.value / figure.floor:.1f} × {figure.shown(figure.floor)}" if figure.floor else ""
        cells.append(figure.shown(figure.value) + times_floor + (f" ({details[0]})" if details else ""))
    return f"| {work} | {' | '.join(cells)} |"
