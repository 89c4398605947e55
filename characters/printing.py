"""The printed sheet."""

from base64 import b64encode
from dataclasses import dataclass

from campaigns.rulebook import Rulebook
from thrash_site.pdf import render_template_pdf

from .outline import Outline
from .rules import Build, make_sheet, review

TEMPLATE = "characters/print/sheet.html"
PAPERS = {"a4": "A4", "letter": "Letter"}
MOST_BOXES = 150


@dataclass(frozen=True, slots=True)
class Standing:
    """What only a fighter in a campaign has."""

    campaign: str
    player: str
    sessions_played: int
    approved: bool
    destiny: int
    advances: int
    allowed: tuple[str, ...]
    portrait: bytes | None
    is_npc: bool = False


def sheet_context(build: Build, rulebook: Rulebook, paper: str, standing: Standing | None = None) -> dict[str, object]:
    sheet = make_sheet(build, rulebook)
    tracks = (("Health", sheet.health.total), ("Ki", sheet.ki.total), ("Super", sheet.super_limit.total))
    found = review(build, rulebook)
    problems = found.problems_outside_budgets if standing and standing.is_npc else found.problems
    return {
        "paper": paper,
        "build": build,
        "sheet": sheet,
        "outline": Outline(build, sheet, rulebook),
        "standing": standing,
        "savings": "Points" if rulebook.options.character_points else "Advances",
        "portrait": standing and standing.portrait and b64encode(standing.portrait).decode(),
        "tracks": [(name, total, _in_fives(total)) for name, total in (*tracks, ("AP", sheet.ap_cap)) if total],
        "problems": [(problem, standing is not None and problem.ref in standing.allowed) for problem in problems],
    }


def _in_fives(total: int) -> list[range]:
    """A track's boxes, in groups that are easy to count. A track too long to tick is left to the pencil."""
    shown = total if total <= MOST_BOXES else 0
    return [range(start, min(start + 5, shown)) for start in range(0, shown, 5)]


def sheet_pdf(build: Build, rulebook: Rulebook, paper: str = "a4") -> bytes:
    """For the command line. The web sends the same template to the warm worker."""
    return render_template_pdf(TEMPLATE, sheet_context(build, rulebook, paper))
