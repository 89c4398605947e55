import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from io import StringIO
from pathlib import Path
from typing import Any

import click

from campaigns.rulebook import Options
from characters.rules import make_sheet, review
from characters.rules.files import FighterFile, Unreadable, read_fighter, read_file
from characters.rules.files.text import printable
from combat.engine import Floor, Rules
from combat.engine.bots import BASELINES, STRENGTHS, TEMPERAMENTS, Bot, Tally, duel_setup, wilson

from .cores import Run, batches
from .files import FileError

MOST_FIGHTS = 1_000_000
OPEN_FLOOR = Floor(13, 7)
SEATS = ("a", "b")


def _bot(context: click.Context, option: click.Parameter, text: str) -> Bot:
    try:
        return Bot(*text.strip().lower().split(":", 1))
    except ValueError as error:
        strengths, temperaments = ", ".join([*STRENGTHS, *BASELINES]), ", ".join(TEMPERAMENTS)
        raise click.BadParameter(f"{error} Strengths: {strengths}. Temperaments: {temperaments}.") from None


@click.command()
@click.argument("a", type=click.Path(path_type=Path))
@click.argument("b", type=click.Path(path_type=Path))
@click.option("--fights", type=click.IntRange(1, MOST_FIGHTS), default=1000, show_default=True, metavar="N")
@click.option("--seed", default="0", show_default=True, metavar="S", help="The same seed gives the same answer.")
@click.option("--bot-a", default=Bot().strength, show_default=True, callback=_bot, metavar="STRENGTH[:TEMPERAMENT]")
@click.option("--bot-b", default=Bot().strength, show_default=True, callback=_bot, metavar="STRENGTH[:TEMPERAMENT]")
@click.option("--map", "on_a_map", is_flag=True, help="Fight on an open floor of 13 by 7 hexes.")
@click.option(
    "--starting-super", type=click.IntRange(0, 99), default=Options().starting_super, show_default=True, metavar="N"
)
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="How many processes. [default: one per core]")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def simulate(
    a: Path,
    b: Path,
    fights: int,
    seed: str,
    bot_a: Bot,
    bot_b: Bot,
    on_a_map: bool,
    jobs: int | None,
    as_json: bool,
    starting_super: int,
) -> None:
    """Have bots fight two fighters against each other.

    A and B are fighter files or pasted sheets. The exit status is 0 if both are legal, 1 if either is not (they fight
    all the same), and 2 if one cannot be read.
    """
    files = _read(a), _read(b)
    one, other = (make_sheet(file.build, file.rulebook) for file in files)
    rules = replace(Rules.of(files[0].rulebook), starting_super=starting_super)
    setup = duel_setup(one, other, rules, OPEN_FLOOR if on_a_map else None)
    run = Run(setup, {"a": bot_a, "b": bot_b}, seed, fights)
    tally = Tally()
    with click.progressbar(length=fights, file=sys.stderr if sys.stderr.isatty() else StringIO()) as bar:
        for _, batch in batches([run], jobs):
            tally += batch
            bar.update(batch.fights)

    problems = [[problem.message for problem in review(file.build, file.rulebook).problems] for file in files]
    summary = _summary(run, tally) | {"problems": problems}
    click.echo(json.dumps(summary, indent=2) if as_json else "\n".join(map(printable, _report(summary))))
    for path, messages in zip((a, b), problems, strict=True):
        for message in messages:
            click.echo(printable(f"{path}: {message}"), err=True)
    raise SystemExit(1 if any(problems) else 0)


def _read(path: Path) -> FighterFile:
    try:
        return read_fighter(read_file(path))
    except Unreadable as error:
        raise FileError(path, error) from None


def _summary(run: Run, tally: Tally) -> dict[str, Any]:
    """Whatever is a pair is [A's, B's]."""
    return {
        "fights": tally.fights,
        "draws": tally.draws,
        "wins": [tally.wins[seat] for seat in SEATS],
        "intervals": [[round(end, 4) for end in wilson(tally.wins[seat], tally.fights)] for seat in SEATS],
        "names": [entrant.sheet.name for entrant in run.setup.entrants],
        "bots": [f"{run.bots[seat].strength}:{run.bots[seat].temperament}" for seat in SEATS],
        "seed": run.seed,
        "mean_rounds": round(tally.mean_rounds, 2),
        "rounds": {str(rounds): count for rounds, count in sorted(tally.rounds.items())},
        "moves": [_moves(tally, seat) for seat in SEATS],
    }


def _moves(tally: Tally, seat: str) -> list[dict[str, Any]]:
    used = sorted({*tally.uses, *tally.damage}, key=lambda move: (-tally.damage[move], move))
    return [{"name": m[1], "uses": tally.uses[m], "damage": tally.damage[m]} for m in used if m[0] == seat]


def _report(summary: dict[str, Any]) -> Iterator[str]:
    fights = summary["fights"]
    yield f"Fights: {fights:,}. Draws: {summary['draws']:,}. Rounds: {summary['mean_rounds']:.1f} on average."
    columns = (summary[key] for key in ("names", "bots", "wins", "intervals", "moves"))
    for name, bot, wins, (low, high), moves in zip(*columns, strict=True):
        yield ""
        yield f"{name} ({bot}) wins {wins:,}: {wins / fights:.1%}, with a 95% interval of {low:.1%} to {high:.1%}."
        if moves:
            width = max(len(text) for text in ("per fight", *(move["name"] for move in moves)))
            yield f"  {'per fight':<{width}}   uses  damage"
            for move in moves:
                yield f"  {move['name']:<{width}}  {move['uses'] / fights:5.2f}  {move['damage'] / fights:6.1f}"
    yield ""
    yield "These are bots' results. People play differently."
