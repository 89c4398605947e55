import json
from collections.abc import Iterator
from pathlib import Path

import click

from characters.rules.files import Unreadable, read_file, read_json
from characters.rules.files.text import printable
from combat.engine import GM, FighterView, log, view
from combat.engine.script import Playback, play, read_script

from .files import FileError, read_file_or_stdin

COLOURS = {
    "round": "cyan",
    "super": "magenta",
    "hit": "red",
    "knock-out": "red",
    "defense": "green",
    "destiny": "yellow",
}
INDENTS = {"round": "", "turn": "  "}


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Print the result and the log as JSON.")
def fight(file: Path, as_json: bool) -> None:
    """Play a fight script and show the log and the result.

    FILE is a fight with its dice written down; "-" reads standard input. The exit status is 0 if every step was
    played, 1 if the rules refused one, and 2 if FILE cannot be read.
    """
    try:
        script = read_script(read_json(read_file_or_stdin(file)), lambda path: _fighter_file(file.parent, path))
    except Unreadable as error:
        raise FileError(file, error) from None
    playback = play(script)
    click.echo(json.dumps(playback.to_json(), indent=2) if as_json else "\n".join(_report(playback)))
    raise SystemExit(1 if playback.refused else 0)


def _fighter_file(folder: Path, path: str) -> bytes:
    if "\0" in path:
        raise Unreadable("That is not a file's name.")
    return read_file(folder / path)


def _report(playback: Playback) -> Iterator[str]:
    for line in log(playback.events, GM):
        text = click.style(printable(line.text), fg=COLOURS.get(line.tone), bold=line.tone in ("round", "knock-out"))
        working = click.style(f"  [{printable(line.working)}]", dim=True) if line.working else ""
        yield f"{INDENTS.get(line.tone, '    ')}{text}{working}"
    gm_view = view(playback.state, GM)
    width = max(len(fighter.name) for fighter in gm_view.fighters)
    yield ""
    for fighter in gm_view.fighters:
        yield printable(f"{fighter.name:<{width}}  {', '.join(_meters_and_conditions(fighter))}")
    if playback.refused:
        number, reason = playback.refused
        yield click.style(f"\nStep {number} is refused. {printable(reason)}", fg="red", bold=True)
    elif gm_view.prompts:
        yield f"\nWaiting for {printable(' and '.join(prompt.waiting for prompt in gm_view.prompts))}."


def _meters_and_conditions(fighter: FighterView) -> Iterator[str]:
    health = fighter.health if fighter.has_health else None
    for label, meter in (("Health", health), ("Ki", fighter.ki), ("Super", fighter.super), ("AP", fighter.ap)):
        if meter:
            yield f"{label} {meter.value}/{meter.most}"
    yield from (f"{gauge.label} {gauge.value}" for gauge in fighter.gauges)
    if fighter.secrets and not fighter.simplified:
        yield f"Destiny {fighter.secrets.destiny}"
    yield from (fighter.status,) if fighter.out else fighter.conditions
