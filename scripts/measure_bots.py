"""The figures in docs/playing/bots.md: `.venv/bin/python scripts/measure_bots.py [PART]...`."""

import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import combinations
from pathlib import Path
from statistics import median

import click

from campaigns.rulebook import Options, core_rulebook
from characters.rules import Sheet, make_sheet
from characters.rules.growth import grow
from characters.rules.ready import quick_start, quick_starts
from combat.engine import Floor, Rules
from combat.engine.bots import TEMPERAMENTS, Bot, Tally, duel_setup, wilson
from thrash_site.cli.cores import Run, tallies, usable_cores
from thrash_site.cli.simulate import OPEN_FLOOR
from thrash_site.hub.demo.campaign import CAST

EXAMPLES = Path(__file__).resolve().parent.parent / "docs" / "examples"
RULEBOOK = core_rulebook().with_options(Options(weapons=True))
RULES = Rules.of(RULEBOOK)
MATCH_UPS = (
    *(("champion", rival) for rival in ("random", "greedy", "contender")),
    *(("contender", rival) for rival in ("random", "greedy", "rookie")),
    *(("rookie", rival) for rival in ("random", "greedy")),
)
RUNS = 3


class Bench:
    def __init__(self, fights: int, seed: str, level: int, floor: Floor | None) -> None:
        self.fights, self.seed, self.floor = fights, seed, floor
        self.sheets = {
            each.id: make_sheet(quick_start(each.id, RULEBOOK, level), RULEBOOK) for each in quick_starts(RULEBOOK)
        }

    def strength(self) -> Iterator[str]:
        """Mirror matches of every quick start, pooled."""
        for one, other in MATCH_UPS:
            yield f"{one} against {other}: {self._mirrors(Bot(one), Bot(other))}"

    def temperaments(self) -> Iterator[str]:
        """The same, for each temperament against the natural one."""
        for id in list(TEMPERAMENTS)[1:]:
            yield f"{id}: {self._mirrors(Bot(temperament=id), Bot())}"

    def grid(self) -> Iterator[str]:
        """Each quick start's wins in per cent: overall, and then against each in the same order."""
        yield from self._grid(self.sheets)

    def cast(self) -> Iterator[str]:
        """The same for the demo's fighters."""
        builds = {
            id: reduce(lambda build, purchase: grow(build, RULEBOOK, purchase), bought, quick_start(id, RULEBOOK, 1))
            for id, bought in CAST.items()
        }
        yield from self._grid({id: make_sheet(build, RULEBOOK) for id, build in builds.items()})

    def speed(self) -> Iterator[str]:
        """The whole process of `thrash simulate`, for 1,000 duels of the two examples."""
        command = [
            Path(sys.executable).with_name("thrash"),
            "simulate",
            EXAMPLES / "mika.json",
            EXAMPLES / "bruno.json",
        ]
        walls, before = [], os.times()
        for _ in range(RUNS):
            began = time.perf_counter()
            subprocess.run([*command, "--fights", "1000", "--json"], check=True, stdout=subprocess.DEVNULL)
            walls.append(time.perf_counter() - began)
        after = os.times()
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        yield f"{median(walls):.1f} s on {usable_cores()} cores (median of {RUNS}), and {cpu / RUNS:.1f} s of CPU"

    def _run(self, a: Sheet, b: Sheet, bots: Mapping[str, Bot]) -> Run:
        return Run(duel_setup(a, b, RULES, self.floor), bots, f"{self.seed}/{a.name}/{b.name}", self.fights)

    def _mirrors(self, one: Bot, other: Bot) -> str:
        tally = sum(
            tallies([self._run(sheet, sheet, {"a": one, "b": other}) for sheet in self.sheets.values()]), Tally()
        )
        low, high = wilson(tally.wins["a"], tally.fights)
        return f"{tally.wins['a'] / tally.fights:.1%} ({low:.1%} to {high:.1%}) of {tally.fights}, {tally.draws} drawn"

    def _grid(self, sheets: Mapping[str, Sheet]) -> Iterator[str]:
        pairs = list(combinations(sheets, 2))
        wins: dict[str, Counter[str]] = {id: Counter() for id in sheets}
        for (a, b), tally in zip(pairs, tallies([self._run(sheets[a], sheets[b], {}) for a, b in pairs]), strict=True):
            wins[a][b], wins[b][a] = tally.wins["a"], tally.wins["b"]
        for id, won in wins.items():
            cells = ("  –" if other == id else f"{100 * won[other] / self.fights:3.0f}" for other in sheets)
            yield f"{id:16}{100 * won.total() / self.fights / (len(sheets) - 1):3.0f} | {' '.join(cells)}"


PARTS = ("strength", "temperaments", "grid", "cast", "speed")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--fights", type=click.IntRange(2), default=100, show_default=True, help="For each pair of fighters.")
@click.option("--seed", default="published", show_default=True)
@click.option("--level", type=click.IntRange(0, 5), default=1, show_default=True, help="Of the quick starts.")
@click.option("--map", "on_a_map", is_flag=True)
def main(parts: tuple[str, ...], fights: int, seed: str, level: int, on_a_map: bool) -> None:
    """Measure the bots. With no part named, all of them are run."""
    bench = Bench(fights, seed, level, OPEN_FLOOR if on_a_map else None)
    for name in parts or PARTS:
        part = getattr(bench, name)
        click.secho(f"\n{name}: {part.__doc__}", bold=True)
        for line in part():
            click.echo(line)


if __name__ == "__main__":
    main()
