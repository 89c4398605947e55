"""Users' Markdown as HTML that is safe in a page and in a PDF, and as plain text.

A little Markdown can stand for a great deal: short rows are padded to a table's width, and a link's address is repeated
wherever its label is. A text that would grow out of proportion is shown as it was typed.
"""

import threading
from functools import partial

import nh3
from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

MOST_TOKENS = 30_000  # of blocks. A cell is three, so this is a table of nearly 10,000.
TOKENS_PER_CHARACTER = 3
ADDRESSES_PER_CHARACTER = 12  # characters of links' addresses and titles: what one letter may take, percent-encoded
SPARE = 300  # characters that every text is credited with, so that a short one may be mostly empty cells


class _TooMuch(Exception):
    """The message completes "This is shown as it was typed, because"."""


class _BoundedTokens(list[Token]):
    """Stops the parser in the middle of a table, where none of its hooks runs."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self.most = most

    def append(self, token: Token) -> None:
        if len(self) >= self.most:
            raise _TooMuch("it has too many table cells, list items or paragraphs")
        if token.level + token.nesting >= _PARSER.options["maxNesting"]:  # the parser would drop what is inside
            raise _TooMuch("its lists or quotes are nested too deeply")
        super().append(token)


def _bound_blocks(state: StateCore) -> None:
    state.tokens = _BoundedTokens(min(MOST_TOKENS, TOKENS_PER_CHARACTER * (len(state.src) + SPARE)))


def _bound_links(state: StateCore) -> None:
    parts = (part for token in state.tokens for part in token.children or ())
    length = sum(len(str(value)) for part in parts for value in part.attrs.values())
    if length > ADDRESSES_PER_CHARACTER * (len(state.src) + SPARE):
        raise _TooMuch("it repeats long links too often")


# No images: a page may load nothing from elsewhere. A line break stays one, as people expect of a text box.
_PARSER = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"]).disable("image")
_PARSER.core.ruler.before("block", "bound_blocks", _bound_blocks)
_PARSER.core.ruler.push("bound_links", _bound_links)
# Threads take turns at the interpreter. Among 16 views of a huge note, a tap takes 2.5 times as long without it.
_one_at_a_time = threading.Lock()
_TAGS = "a blockquote br code em h2 h3 h4 h5 h6 hr li ol p pre s strong table tbody td th thead tr ul"
_cleaner = partial(
    nh3.Cleaner,
    tags=set(_TAGS.split()),
    attributes={"a": {"href", "title"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="noopener noreferrer nofollow",
)
_FOR_PAGES = _cleaner()
_FOR_PAPER = _cleaner(url_relative="deny")  # a PDF has no address for a link to be relative to


def _parsed(markdown: str) -> list[Token]:
    with _one_at_a_time:
        return _PARSER.parse(markdown)


def as_html(markdown: str, under: int = 1, *, paper: bool = False) -> SafeString:
    """`under` is the level of the heading above the text. Its own headings begin one below that."""
    try:
        tokens = _parsed(markdown)
    except _TooMuch as reason:
        page = '<p class="notice warn">This is shown as it was typed, because {}.</p><p>{}</p>'
        return format_html(page, reason, linebreaksbr(markdown))
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    levels = sorted({token.tag for token in headings})
    for token in headings:
        token.tag = f"h{min(6, under + 1 + levels.index(token.tag))}"
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return mark_safe((_FOR_PAPER if paper else _FOR_PAGES).clean(html))


def as_text(markdown: str) -> str:
    """On one line, with a dot between headings, items and cells."""
    try:
        tokens = _parsed(markdown)
    except _TooMuch:
        return " ".join(markdown.split())
    blocks = (
        "".join(" " if part.type.endswith("break") else part.content for part in token.children or [token])
        for token in tokens
    )
    *most, last = [block.strip() for block in blocks if block.strip()] or [""]
    return "".join(f"{block} " if block[-1] in ".!?:…。" else f"{block} · " for block in most) + last
