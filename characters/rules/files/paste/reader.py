"""Going through a pasted sheet row by row."""

import re

from campaigns.rulebook import Rulebook, core_rulebook

from ...build import MOST_MANEUVERS, MOST_TRAITS, NAME_LENGTH
from ..import_code import split_post
from ..names import squashed
from ..reading import FighterFile
from ..text import Unreadable, decode
from .assembly import assemble
from .fields import Fields
from .findings import Claim, Findings
from .labels import Section, section_named
from .lists import DETAIL, Lists
from .markup import QUOTATION, SIGNATURE, PastedDocument, PastedRow
from .ranks import Ranks
from .tables import labelled
from .workings import Workings

_LONGEST_ROW = 2000  # anything longer is prose, and is not searched for ranks and lists
_MOST_SEARCHED = 100_000  # characters, in all the other rows
_OPENING_LABEL = re.compile(r"([^:\t]{1,60})[:\t](?! ?\d+ ?(?:$|[\t,;]))")  # "Move: 3" opens no list of moves
_LATER_LABEL = re.compile(r"[\t.;] ?(?=([^\W\d][\w ]{3,24}):(?! ?[+−-]?\d))")
_DEBRIS = re.compile(rf"(?:\W|_|\band\b|{SIGNATURE})*")


def read_paste(data: bytes | str, base: Rulebook | None = None) -> FighterFile:
    """Read what a sheet shows. A post's import code is passed over."""
    source = decode(data)
    post = split_post(source)
    return assemble(find(post.visible if post else source, base or core_rulebook()))


def find(text: str, rulebook: Rulebook) -> Findings:
    document = PastedDocument(text)
    _check_searched(sum(len(row.text) for row in document.rows if len(row.text) <= _LONGEST_ROW))
    document.rows = list(labelled(document.rows, rulebook))
    reader = _Reader(Findings(document, rulebook))
    for index, row in enumerate(document.rows):
        reader.read(index, row)
    reader.name_from_title()
    reader.pass_over_headings()
    return reader.findings


def _check_searched(characters: int) -> None:
    if characters > _MOST_SEARCHED:
        raise Unreadable(f"This has more than {_MOST_SEARCHED:,} characters of text. Paste only the fighter's sheet.")


class _Reader:
    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.fields = Fields(findings)
        workings = Workings(findings.rulebook)
        self.ranks = Ranks(findings, workings)
        self.lists = Lists(findings, workings)
        self.section: Section = "other"
        self.searched = 0

    def read(self, index: int, row: PastedRow) -> None:
        findings = self.findings
        if section := section_named(row.text):
            self.section = section
            return
        is_about_a_move = self.lists.move_above(index) and DETAIL.match(row.text)  # "Description: a low kick"
        text = row.text if is_about_a_move else self.fields.take(index, row.text)
        if len(text) <= _LONGEST_ROW:
            self.searched += len(text)  # a long row may be short once its fields are taken
            _check_searched(self.searched)
            text = "\t".join([self._read_part(index, part) for part in _parts(text)])
        if not _DEBRIS.fullmatch(re.sub(QUOTATION, "q", text)):
            findings.leftovers[index] = " | ".join(filter(None, (cell.strip(" ,;/·") for cell in text.split("\t"))))
        if index not in findings.meanings and (row.heading or row.bold or row.text.endswith(":")):
            self.section = "other"
        if (
            len(findings.moves) + len(findings.unknown_moves) > 2 * MOST_MANEUVERS
            or len(findings.traits) > 2 * MOST_TRAITS
        ):
            raise Unreadable(f"Line {row.number}: this is far more moves and traits than a fighter can have.")

    def _read_part(self, index: int, text: str) -> str:
        label = _OPENING_LABEL.match(text := text.strip())
        if label and (section := section_named(label[1])):
            self.section, text = section, text[label.end() :].strip()
        if self.section in ("foci", "motivation") and (rest := self.fields.read(index, self.section, text)) is not None:
            return rest
        if (rest := self.lists.take_entry(index, text, self.section)) is not None:
            self.section = "moves" if self.section in ("other", "notes") else self.section
            return rest
        text = self.ranks.take(index, text, self.section)
        rest = self.lists.take_list(index, text, self.section)
        return text if rest is None else rest

    def name_from_title(self) -> None:
        """With no "Name:", a short first line or the first heading names the fighter."""
        findings = self.findings
        rows = findings.document.rows
        if "name" in findings.settled:
            return
        first_read = min(findings.meanings, default=0)
        titles = [
            index for index in findings.leftovers if index < first_read and (rows[index].heading or rows[index].bold)
        ]
        for index in (*titles, 0):
            name = findings.document.unquoted(findings.leftovers.get(index, "")).strip(" -–—:,(")
            is_short = 0 < len(name) <= NAME_LENGTH and len(name.split()) <= 6 and name[-1] not in ".!?"
            if is_short and "|" not in name and all(claim.row != index for claim in findings.in_prose):
                del findings.leftovers[index]
                findings.settle(Claim(index, "name", name))
                return

    def pass_over_headings(self) -> None:
        """A heading, or a title that repeats the name, has nothing to be understood. One with a number may have."""
        findings = self.findings
        for index, text in list(findings.leftovers.items()):
            row = findings.document.rows[index]
            is_title = squashed(findings.document.shown(text)) == squashed(findings.value("name", "")) != ""
            if index not in findings.meanings and (is_title or (row.heading and not re.search(r"\d", text))):
                del findings.leftovers[index]
                findings.meanings[index].append(f"The heading “{findings.document.shown(text)}”")


def _parts(text: str) -> list[str]:
    """A row cut before each further list in it, as in "Skills: Spot. Edges: Ally"."""
    cuts = [match.end() for match in _LATER_LABEL.finditer(text) if section_named(match[1])]
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
