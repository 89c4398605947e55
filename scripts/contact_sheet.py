"""Draws figures side by side, to judge the art: `.venv/bin/python scripts/contact_sheet.py pose > poses.svg`."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import product
from typing import Any

import click

from characters.figures import Crop, Look, draw, parts
from characters.figures.choosing import random_look
from characters.figures.poses import poses

Cell = tuple[str, str]  # a caption, and an SVG document


def sheet(cells: Sequence[Cell], columns: int, size: int = 300, paper: str = "#7a6cb0") -> str:
    drawn = []
    for i, (caption, svg) in enumerate(cells):
        x, y = i % columns * size, i // columns * (size + 20)
        drawn.append(svg.replace("<svg ", f'<svg x="{x + 4}" y="{y + 4}" width="{size - 8}" height="{size - 8}" ', 1))
        drawn.append(f'<text x="{x + size / 2}" y="{y + size + 13}">{escape(caption)}</text>')
    width, height = columns * size, -(-len(cells) // columns) * (size + 20)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" text-anchor="middle" '
        f'font-family="sans-serif" font-size="14"><rect width="100%" height="100%" fill="{paper}"/>'
        f"{''.join(drawn)}</svg>"
    )


def varied(fields: Sequence[str], only: Sequence[str]) -> Iterator[dict[str, Any]]:
    """Every combination of the fields' values. A field that has any of the ids in `only` keeps just those."""
    choices = [list(poses() if field == "pose" else parts.names(field)) for field in fields]
    for ids in product(*([id_ for id_ in ids if id_ in only] or ids for ids in choices)):
        yield dict(zip(fields, ids, strict=True))


@click.command()
@click.argument("fields", nargs=-1, required=True, type=click.Choice(["random", "pose", *parts.FILES]))
@click.option("--look", default="{}", help="The rest of the look, as JSON.")
@click.option("--pose", default="stance")
@click.option("--only", default="", help="Ids to keep, separated by commas.")
@click.option("--crop", default="figure", type=click.Choice(["stage", "figure", "face"]))
@click.option("--outline", is_flag=True)
@click.option("--columns", default=6)
@click.option("--size", default=300, help="Of a cell, in pixels.")
@click.option("--count", default=50, help="Of random looks.")
@click.option("--seed", default=1)
def main(
    fields: tuple[str, ...],
    look: str,
    pose: str,
    only: str,
    crop: Crop,
    outline: bool,
    columns: int,
    size: int,
    count: int,
    seed: int,
) -> None:
    """Writes an SVG sheet of random looks, or of every value of FIELDS, such as `pose` or `build outfit`."""
    base = Look.model_validate_json(look).model_dump(exclude_unset=True)
    cells: list[Cell] = []
    for change in [{}] * count if "random" in fields else varied(fields, only.split(",")):
        values = (random_look(f"{seed} {len(cells)}").model_dump() if "random" in fields else {}) | base | change
        if "extras" in change:
            values["extras"] = [change["extras"]]
        name = values.pop("pose", pose)
        caption = " ".join(change.values()) or f"{values['build']} {values['outfit']}"
        cells.append((caption, draw(Look(**values), name, crop=crop, outline=outline)))
    click.echo(sheet(cells, columns, size, "#ffffff" if outline else "#7a6cb0"))


if __name__ == "__main__":
    main()
