"""A sheet in the terminal."""

import io
import sys
from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Console, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from characters.rules import Move, Review, Sheet
from characters.rules.files import FighterFile
from characters.rules.files.posts import MOVE_LABELS
from characters.rules.files.summary import DERIVED
from characters.rules.files.text import printable

WIDEST = 100
TIERS = {"super": "bold magenta", "special": "bold cyan", "support": "green", "basic": ""}
TRAIT_KINDS = {"skill": "Skills", "edge": "Edges", "flaw": "Flaws", "hook": "Hooks"}


def show(fighter: FighterFile, sheet: Sheet, verdict: Review) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that lacks a letter should still get the sheet
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = min(console.width, WIDEST)
    for part in (_banner(fighter, sheet), _ranks(sheet), _moves(sheet), _traits(fighter, sheet), *_verdict(verdict)):
        console.print(part)


def _text(text: object, style: str = "") -> Text:
    return Text(printable(str(text)), style)


def _banner(fighter: FighterFile, sheet: Sheet) -> Panel:
    build, rulebook = fighter.build, fighter.rulebook
    motivation = rulebook.motivations.get(build.motivation or "")
    about = (
        f"Power level {sheet.power_level} ({rulebook.levels[sheet.power_level].name})",
        f"{rulebook.grooves[sheet.groove].name} groove",
        motivation.name if motivation else "",
        build.profile.style,
    )
    lines = Text("\n").join([_text(sheet.name, "bold"), _text(" · ".join(filter(None, about)), "dim")])
    return Panel(lines, box.HEAVY, border_style=build.profile.color or "red")


def _column(rows: Iterable[tuple[str, int]], *, pips: bool) -> Table:
    column = Table.grid(padding=(0, 1))
    for name, value in rows:
        bar = [Text("■" * min(value, 12), "yellow")] if pips else []
        column.add_row(name.replace("_", " ").title(), Text(f"{value:>2}", "bold"), *bar)
    return column


def _ranks(sheet: Sheet) -> Table:
    table = Table("Attributes", "Techniques", "Derived", box=box.SIMPLE_HEAD, expand=True, show_edge=False)
    table.add_row(
        _column(sheet.attributes.items(), pips=True),
        _column(sheet.techniques.items(), pips=True),
        _column(((name, getattr(sheet, name).total) for name in DERIVED), pips=False),
    )
    return table


def _moves(sheet: Sheet) -> Table:
    table = Table(box=box.HORIZONTALS, expand=True, border_style="dim")
    table.add_column("Maneuver", ratio=1, overflow="fold")
    for label in MOVE_LABELS.values():
        table.add_column(label, justify="right", no_wrap=True)
    for tier, style in TIERS.items():
        for move in (move for move in sheet.moves.values() if move.tier == tier):
            table.add_row(_described(move, _text(move.name, style)), *_numbers(move))
            for part in move.parts:
                table.add_row(_text(" + ".join((f"  › {part.name}", *part.upgrades))), *_numbers(part, costs=False))
        table.add_section()
    return table


def _described(move: Move, name: Text) -> Text:
    notes = (move.title if move.title != move.name else "", *move.upgrades, *move.notes)
    return Text.assemble(name, "  ", _text(", ".join(filter(None, notes)), "dim"))


def _numbers(move: Move, *, costs: bool = True) -> Iterator[str]:
    for name in MOVE_LABELS:
        value = getattr(move, name)
        is_cost = name in ("ap", "ki", "super")
        if value is None or (is_cost and not costs) or (name in ("ki", "super") and not value.total):
            yield ""
        else:
            yield f"{value.total:+}" if move.kind == "template" and value.total else str(value.total)


def _traits(fighter: FighterFile, sheet: Sheet) -> Table:
    lists = {"Super foci": [fighter.rulebook.foci[id].name for id in sheet.foci]}
    for trait in sheet.traits:
        words = (
            trait.name,
            f"×{trait.ranks}" if trait.ranks > 1 else "",
            f"{trait.bonus:+}" if trait.bonus else "",
            f"({trait.note})" if trait.note else "",
        )
        lists.setdefault(TRAIT_KINDS[trait.kind], []).append(" ".join(filter(None, words)))
    table = Table(box=None, show_header=False, padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for label in ("Super foci", *TRAIT_KINDS.values()):
        if items := lists.get(label):
            table.add_row(label, _text(", ".join(items)))
    for panel in sheet.panels:
        lines = (f"{line.name}{f' {line.value}' if line.value else ''}. {line.text}" for line in panel.lines)
        table.add_row(_text(panel.title), Text("\n").join(map(_text, lines)))
    return table


def _verdict(verdict: Review) -> Iterator[RenderableType]:
    yield ""
    spending = (f"{budget.name} {budget.spent}/{budget.allowed}" for budget in verdict.budgets)
    yield Text(" · ".join(spending), "dim")
    for reminder in verdict.reminders:
        yield _text(f"• {reminder.message}", "yellow")
    for problem in verdict.problems:
        yield Text.assemble(_text(f"✗ {problem.message}", "red"), (f"  {problem.code}", "dim"))
    yield Text("Not legal yet.", "bold red") if verdict.problems else Text("✓ Legal, and ready to fight.", "bold green")
