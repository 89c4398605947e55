"""The win rates in the ready adventure's notes: `.venv/bin/python scripts/measure_adventure.py --save`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

import click

from campaigns.rulebook import NEW_CAMPAIGN, core_rulebook
from characters.rules import Sheet, make_sheet
from characters.rules.ready import quick_start, quick_starts
from combat.engine import Entrant, Rules, Setup
from combat.engine.bots import Tally, simulate
from thrash_site.hub.adventures.content import DATA, PARTY_SIZES, POWER_LEVEL, Measured, WinRates, adventure, win_rates

RULEBOOK = core_rulebook().with_options(NEW_CAMPAIGN)
RULES = Rules.of(RULEBOOK)
HEAD = "# Written by scripts/measure_adventure.py. A result is: fighters in the party, fights, wins, mean rounds.\n"


def measure(fight: str, size: int, sheets: Sequence[Sheet], fights: int, seed: str) -> Measured:
    """Contender bots play both sides, with no map and no Destiny. Each fight draws a new party, at full Health."""
    foes = [
        adventure().npcs[name].npc(name).entrant(f"foe-{place}", RULES, players=size, side="foes")
        for place, name in enumerate(adventure().fights[fight].against(size))
    ]
    tally, seed = Tally(), f"{seed}/{fight}/{size}"
    for number in range(fights):
        drawn = Random(f"{seed}/{number}").sample(sheets, size)
        party = [Entrant(f"hero-{place}", sheet, side="party") for place, sheet in enumerate(drawn)]
        tally += Tally.of(simulate(Setup("", RULES, (*party, *foes)), {}, seed, [number]))
    return Measured(size, fights, tally.wins["party"], round(tally.mean_rounds, 1))


def write(rates: Mapping[str, WinRates]) -> None:
    tables = [
        f'["{name}"]\ndigest = "{each.digest}"\nresults = {[list(result) for result in each.results]}\n'
        for name, each in rates.items()
    ]
    Path(str(DATA), "win_rates.toml").write_text("\n".join([HEAD, *tables]), encoding="utf-8")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(adventure().fights)))
@click.option("--fights", default=50, type=click.IntRange(1), help="For each size of party.")
@click.option("--seed", default="adventure")
@click.option("--save", is_flag=True, help="Put the results in the adventure's win_rates.toml.")
def main(names: Sequence[str], fights: int, seed: str, save: bool) -> None:
    """Simulate the named fights, or all of them, against parties of quick starts."""
    sheets = [make_sheet(quick_start(each.id, RULEBOOK, POWER_LEVEL), RULEBOOK) for each in quick_starts(RULEBOOK)]
    for name in names or adventure().fights:
        results = tuple(measure(name, size, sheets, fights, seed) for size in PARTY_SIZES)
        click.echo(f"{name}: {results}")
        if save:
            win_rates.cache_clear()
            write(win_rates() | {name: WinRates(digest=adventure().digest(name), results=results)})


if __name__ == "__main__":
    main()
