"""From Markdown, wiki text, BBCode or HTML to rows of plain text, with a tab between cells."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..text import Unreadable

SIGNATURE = "Thrash fighter"  # the second line of our own exports
BBCODE_BRACKETS = "［］"
MOST_ROWS = 5000

# Control characters stand in for tags while the text is taken apart. Any that came with it are removed first.
_ROW, _ROW_END, _BREAK, _HEADING = "\x01", "\x02", "\x03", "\x04"
# Each quotation is swapped for one private-use character, so that no pattern can match inside it.
QUOTATION = "[\U000f0000-\U000ffffd]"
_FIRST_QUOTATION, _MOST_QUOTATIONS = 0xF0000, 0xFFFD
# So is each of a move's numbers, while its row is read.
NUMBER, FIRST_NUMBER = "[\U00100000-\U0010fffd]", 0x100000

_INVISIBLE = re.compile(rf"[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff]|{QUOTATION}|{NUMBER}")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_EDIT_LINK = re.compile(r"\[ ?edit(?:ar)?(?: ?\|[^\[\]\n]{1,30}| source)? ?\](?!\()", re.I)  # beside a wiki's headings
_SIGNED = re.compile(rf"^[> ]*{SIGNATURE} ·", re.M)
_OUR_TITLE = re.compile(r"# (.+)|(?:\[quote[^\]]*\])?\[size=150\]\[b\](.+)\[/b\]\[/size\]")
_QUOTED = re.compile(r"“[^“”\n]*”|‹[^‹›\n]*›")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)", re.S | re.I)
_TAG = re.compile(
    r"<(?P<end>/?)(?P<html>[a-z][a-z0-9]*)(?:[\s/][^<>]*)?>|<[!?][^<>]*>"
    r"|\[(?P<bb_end>/?)(?P<bb>\*|b|i|u|s|h[1-6]|hr|br|li|ul|ol|list|table|t[rdh]|size|color|font|url|img|quote|code"
    r"|spoiler|center|left|right|indent|noparse|pre)(?:[= ][^\[\]\n]*)?\]",
    re.I,
)
_BLOCKS = {"*", "br", "hr", "p", "div", "li", "ul", "ol", "dl", "dt", "dd", "list", "table", "caption", "title", "pre"}
_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)\]\]|\[([^\[\]\n]*)\]\([^()\s]*\)")
_EMPHASIS = re.compile(r"\*\*|__+|''+|`+|\{\{|\}\}|(?<!\w)[*_](?=\S)|(?<=\S)[*_](?!\w)")
_LEAD_IN = re.compile(r"(?:[\s*#:;>+•◦▪‣·–—-]+|\d{1,2}[.)]\s|\[[ xX]\]\s)*")
_IS_HEADING = re.compile(r"#{1,6}\s|={1,6}.*=$|h[1-6]\.\s")
_IS_BOLD = re.compile(r"\*\*[^*]+\*\*:?$|'''[^']+''':?$")
_CELL_STYLE = re.compile(r"^\s*[a-z-]+=[^|]*\|")
_RULE = re.compile(r"[\W_]*")


@dataclass(frozen=True, slots=True)
class PastedRow:
    number: int  # of the line on which it starts
    text: str
    heading: bool = False
    bold: bool = False  # all of it, so it may be meant as a heading


class PastedDocument:
    def __init__(self, source: str) -> None:
        self._quotations: list[str] = []
        self._has_bbcode_brackets = "[/b]" in source
        source = _INVISIBLE.sub("", _TERMINAL_COLOUR.sub("", source))
        signed = _SIGNED.search(source)
        self.is_our_post = signed is not None
        source = self._with_title_as_name(source, signed.start()) if signed else source
        source = _QUOTED.sub(lambda match: self._hide(match[0]), source)
        source = _HIDDEN.sub(lambda match: "\n" * match[0].count("\n"), source)
        source = _EDIT_LINK.sub(_HEADING, source)
        source = _TAG.sub(_tag, _LINK.sub(lambda match: match[1] or match[2] or "", source))
        self.rows: list[PastedRow] = []
        for seen, row in enumerate(_rows(_wiki_tables(source.split("\n")))):
            if len(self.rows) == MOST_ROWS or seen == 3 * MOST_ROWS:  # rules and borders are seen, but not kept
                raise Unreadable(f"This has more than {MOST_ROWS:,} lines. Paste one fighter's sheet at a time.")
            if not _RULE.fullmatch(re.sub(QUOTATION, "q", (row := _plain(row)).text)):
                self.rows.append(row)

    def _with_title_as_name(self, source: str, signature: int) -> str:
        """In our posts the line above the signature is the name, even when copied from a page without its markup."""
        end = len(source[:signature].rstrip("\n> "))
        start = source.rfind("\n", 0, end) + 1
        title = source[start:end].lstrip("> ")
        marked = _OUR_TITLE.fullmatch(title)
        self._has_bbcode_brackets |= marked is None
        name = marked[1] or marked[2] if marked else title
        return f"{source[:start]}Name: {self._hide(f'“{name}”')}{source[end:]}" if name else source

    def _hide(self, quotation: str) -> str:
        if len(self._quotations) == _MOST_QUOTATIONS:
            raise Unreadable("This has far too many quotations to be one fighter's sheet.")
        if self._has_bbcode_brackets:
            self._quotations.append(quotation.translate(str.maketrans(BBCODE_BRACKETS, "[]")))
        else:
            self._quotations.append(_ESCAPED.sub(r"\1", quotation))
        return chr(_FIRST_QUOTATION + len(self._quotations) - 1)

    def shown(self, text: str) -> str:
        """The text with its quotations back in place."""
        return re.sub(QUOTATION, lambda match: self._quotations[ord(match[0]) - _FIRST_QUOTATION], text)

    def unquoted(self, text: str) -> str:
        """The same, without the quotation marks if it is all one quotation."""
        text = text.strip()
        if re.fullmatch(rf'{QUOTATION}|"[^"]*"', text):
            return self.shown(text)[1:-1].strip()
        return self.shown(text)


def _tag(match: re.Match[str]) -> str:
    name, closes = (match["html"] or match["bb"] or "").lower(), bool(match["end"] or match["bb_end"])
    lines = "\n" * match[0].count("\n")
    if name == "tr":
        return lines + (_ROW_END if closes else _ROW)
    if name in ("td", "th"):
        return lines + ("" if closes else "|")
    if re.fullmatch(r"h[1-6]", name):
        return lines + (_BREAK if closes else _BREAK + _HEADING)
    if name == "table":
        return lines + _ROW_END
    return lines + (_BREAK if name in _BLOCKS else "")


def _wiki_tables(lines: list[str]) -> Iterator[str]:
    """MediaWiki spreads a row over as many lines as it likes. Mark where each starts and ends, as HTML does."""
    inside = False
    for line in lines:
        start = line.strip()[:2]
        if start in ("{|", "|}") or (inside and start == "|-"):
            inside = start != "|}"
            yield _ROW if inside else _ROW_END
        elif inside and start == "|+":
            yield _ROW_END + _HEADING + line.strip()[2:] + _ROW
        elif inside and start[:1] in ("|", "!"):
            yield "".join(f"|{_CELL_STYLE.sub('', cell)}" for cell in re.split(r"\|\||!!", line.strip()[1:]))
        else:
            yield line


def _rows(lines: Iterator[str]) -> Iterator[PastedRow]:
    text, start, in_row = "", 1, False
    for number, line in enumerate(lines, 1):
        for piece in re.split(f"([{_ROW}{_ROW_END}{_BREAK}])", line + _BREAK):
            if piece == _BREAK and in_row:
                text += ", " if text.strip() and text.rstrip()[-1] not in "|,:" else ""
            elif piece in (_ROW, _ROW_END, _BREAK):
                if text.strip():
                    yield PastedRow(start, re.sub(r", \s*(?=\||$)", "", text) if in_row else text)
                text, in_row = "", piece == _ROW
            elif piece.strip():
                start = start if text else number
                text += piece.strip() if in_row else piece


def _plain(row: PastedRow) -> PastedRow:
    text = row.text.strip(" ")
    heading = _HEADING in text or bool(_IS_HEADING.match(text))
    text = _unescaped(text)
    text = re.sub(r"^h[1-6]\.\s|^=+|(?<!=)=+\s*$" if heading else r"^!+", "", text.replace(_HEADING, ""))
    if text.startswith("^"):  # DokuWiki's heading cells
        text = text.replace("^", "|")
    text = _ESCAPED.sub(r"\1", _EMPHASIS.sub("", text))
    text = re.sub(r"[^\S\t]+", " ", re.sub(r"[│┃║]", "|", text)).strip(" ")
    if text.startswith("||"):
        text = text.replace("||", "|").replace("|~", "|")
    if not text.startswith("|"):
        text = _LEAD_IN.sub("", text, count=1) if not text.startswith("\t") else text
    cells = re.split(r"[|\t]", text.removeprefix("|").removesuffix("|"))
    return replace(
        row,
        text="\t".join(cell.strip() for cell in cells),
        heading=heading,
        bold=bool(_IS_BOLD.match(row.text.strip())),
    )


def _unescaped(text: str) -> str:
    """Entities as characters, and full-width digits and punctuation as the usual ones."""
    text = re.sub(r"&#?\w{1,10};", lambda entity: _INVISIBLE.sub("", html.unescape(entity[0])), text)
    return unicodedata.normalize("NFC", re.sub("[！-～]", lambda c: unicodedata.normalize("NFKC", c[0]), text))
