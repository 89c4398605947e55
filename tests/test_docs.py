"""The manual's links lead somewhere, and its generated page is what the catalogue says."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

from scripts import rulings

ROOT = Path(__file__).parents[1]
PAGES = {path: MarkdownIt().parse(path.read_text("utf-8")) for path in (ROOT / "README.md", *ROOT.glob("docs/**/*.md"))}


def anchors(page):
    """As GitHub makes them."""
    tokens = PAGES.get(page, [])
    titles = (tokens[n + 1].content for n, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    for token in (child for block in PAGES[page] for child in block.children or ()):
        address = token.attrs.get("href") or token.attrs.get("src")
        if address and "://" not in address:
            file, _, anchor = address.partition("#")
            yield (page.parent / file).resolve() if file else page, anchor


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.name} → {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.is_file() or (anchor and anchor not in anchors(target))
    ]

    assert broken == []


def test_every_page_is_linked_from_another():
    linked = {target for page in PAGES for target, _ in links(page) if target != page}

    assert set(PAGES) - linked <= {ROOT / "README.md"}


def test_our_rulings_are_those_of_the_catalogue():
    assert rulings.PAGE.read_text("utf-8") == rulings.page(), "Run scripts/rulings.py"


def test_our_rulings_leave_out_no_marked_clause_and_no_entry_that_is_ours():
    page = rulings.page()
    clauses = sum(topic.text.count(rulings.MARK) for topic in rulings.topics(tuple(rulings.modules())).values())
    entries = [entry for section in rulings.SECTIONS for entry in rulings.BOOK.whole(section).values()]

    assert page.removeprefix(rulings.OPENING).count("†") == clauses + sum(it.origin == "ruling" for it in entries)
