"""Users' Markdown as HTML that is safe in a page and in a PDF, and as plain text."""

from functools import partial

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# No images: a page may load nothing from elsewhere. A line break stays one, as people expect of a text box.
_PARSER = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"]).disable("image")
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


def as_html(markdown: str, under: int = 1, *, paper: bool = False) -> SafeString:
    """`under` is the level of the heading above the text. Its own headings begin one below that."""
    tokens = _PARSER.parse(markdown)
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    levels = sorted({token.tag for token in headings})
    for token in headings:
        token.tag = f"h{min(6, under + 1 + levels.index(token.tag))}"
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return mark_safe((_FOR_PAPER if paper else _FOR_PAGES).clean(html))


def as_text(markdown: str) -> str:
    """On one line, with a dot between headings, items and cells."""
    blocks = (
        "".join(" " if part.type.endswith("break") else part.content for part in token.children or [token])
        for token in _PARSER.parse(markdown)
    )
    *most, last = [block.strip() for block in blocks if block.strip()] or [""]
    return "".join(f"{block} " if block[-1] in ".!?:…。" else f"{block} · " for block in most) + last
