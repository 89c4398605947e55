import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from characters.rules import make_sheet, review
from characters.rules.files import (
    FighterFile,
    Unreadable,
    read_fighter,
    sheet_summary,
    write_bbcode,
    write_fighter,
    write_markdown,
)
from characters.rules.files.text import printable, quoted

from .files import FileError, read_file_or_stdin

WRITERS = {"json": write_fighter, "markdown": write_markdown, "bbcode": write_bbcode}


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Print the worked-out sheet as JSON.")
@click.option("--pdf", type=click.Path(path_type=Path, dir_okay=False), metavar="OUT", help="Also write a PDF sheet.")
@click.option("--paper", type=click.Choice(["a4", "letter"], False), default="a4", show_default=True, help="For --pdf.")
@click.option("--as", "form", type=click.Choice(list(WRITERS), False), help="Print a fighter file or a forum post.")
def sheet(file: Path, as_json: bool, pdf: Path | None, paper: str, form: str | None) -> None:
    """Check a fighter and show the sheet.

    FILE is a fighter file or a sheet copied from a wiki or forum; "-" reads standard input. The exit status is 0 for a
    legal fighter, 1 for an illegal one, and 2 if FILE cannot be read.
    """
    if as_json and form:
        raise click.UsageError("Choose one of --json (the sheet's numbers) and --as (the fighter, converted).")
    try:
        fighter = read_fighter(read_file_or_stdin(file))
    except Unreadable as error:
        raise FileError(file, error) from None
    worked_out, verdict = make_sheet(fighter.build, fighter.rulebook), review(fighter.build, fighter.rulebook)

    remarks = list(_remarks(fighter))
    if as_json:
        click.echo(json.dumps(sheet_summary(worked_out, verdict) | _import_report(fighter), indent=2))
    elif form:
        click.echo(WRITERS[form](fighter.build, fighter.rulebook).encode(), nl=False)
        remarks += [problem.message for problem in verdict.problems]
    else:
        from thrash_site.cli.sheet_view import show  # rich is slow to import

        show(fighter, worked_out, verdict)
    for remark in remarks:
        click.echo(printable(remark), err=True)
    if pdf:
        _write_pdf(fighter, file, pdf, paper)
    raise SystemExit(1 if verdict.problems else 0)


def _remarks(fighter: FighterFile) -> Iterator[str]:
    yield from fighter.notices
    yield from map(str, fighter.differences)
    yield from map(str, fighter.current)
    yield from map(str, fighter.unknown_moves)
    for line in fighter.not_understood:
        yield f"Line {line.number} was not understood: {quoted(line.text, longest=100)}"


def _import_report(fighter: FighterFile) -> dict[str, Any]:
    return {
        "notices": fighter.notices,
        "differences": [asdict(difference) for difference in fighter.differences],
        "current": [asdict(value) for value in fighter.current],
        "unknown_moves": [asdict(move) for move in fighter.unknown_moves],
        "not_understood": [{"line": line.number, "text": line.text} for line in fighter.not_understood],
    }


def _write_pdf(fighter: FighterFile, source: Path, out: Path, paper: str) -> None:
    from characters.printing.documents import sheet_pdf  # only printing needs Django
    from thrash_site.pdf import PdfUnavailable

    try:
        if out.exists() and source.exists() and out.samefile(source):
            raise FileError(out, "That is the fighter's own file. Give the PDF another name.")
        out.write_bytes(sheet_pdf(fighter.build, fighter.rulebook, paper=paper))
    except PdfUnavailable as error:
        raise FileError(out, error) from None
    except OSError as error:
        raise FileError(out, f"The PDF cannot be written: {error.strerror}.") from None
