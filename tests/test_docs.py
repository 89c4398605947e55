"""The manual's links lead somewhere, the code that it names exists, and its generated page is up to date."""

import re
from pathlib import Path
from pkgutil import resolve_name

import pytest
from markdown_it import MarkdownIt

from scripts import rulings

ROOT = Path(__file__).parents[1]
PAGES = {
    path: MarkdownIt().parse(path.read_text("utf-8"))
    for path in (ROOT / "README.md", ROOT / "CONTRIBUTING.md", *ROOT.glob("docs/**/*.md"))
}
PACKAGES = "benchmarks|campaigns|characters|combat|scripts|tests|thrash_site"
FOLDERS = f"{PACKAGES}|docs|requirements|static|templates"
SOURCES = {
    path: path.read_text("utf-8")
    for path in (
        ROOT / "run",
        ROOT / "pyproject.toml",
        *(p for it in FOLDERS.split("|") for p in ROOT.glob(f"{it}/**/*")),
    )
    if path.suffix in ("", ".py", ".toml", ".html", ".jinja", ".js", ".service")
    and path.is_file()
    and path.name[0] != "."
}
NOT_IN_THE_CODE = {"hall_of_fame.html", "worker_connections"}  # an example that the reader writes; a setting of nginx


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


def in_code(pattern):
    """Each match in the manual's code spans and shell blocks."""
    tokens = [token for blocks in PAGES.values() for block in blocks for token in (block, *(block.children or ()))]
    code = [token.content for token in tokens if token.type == "code_inline" or token.info == "sh"]
    found = {match for text in code for match in re.findall(pattern, text)} - NOT_IN_THE_CODE
    assert found
    return sorted(found)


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


def test_every_file_that_the_manual_names_exists():
    from_the_root = in_code(rf"(?<![\w/.-])(?:{FOLDERS})/[\w/.-]*")
    from_anywhere = in_code(r"^[\w/*-]+\.(?:py|toml|html|jinja|js)$")

    assert [path for path in from_the_root if not (ROOT / path).exists()] == []
    assert [path for path in from_anywhere if not any(source.match(path) for source in SOURCES)] == []


@pytest.mark.filterwarnings("error::DeprecationWarning:(pkgutil|tests)")
def test_every_dotted_name_in_the_manual_is_one_of_today():
    for name in in_code(rf"(?<![\w/.-])(?:{PACKAGES})(?:\.\w+)+"):
        if name != "thrash_site.asgi":  # importing it starts a server's threads
            resolve_name(name)


def test_every_class_function_and_setting_that_the_manual_names_is_in_the_code():
    today = [text for path, text in SOURCES.items() if "deprecated" not in path.parts and path != Path(__file__)]
    words = {word for text in today for word in re.findall(r"\w+", text)}
    members = [name.split(".") for name in in_code(r"^[A-Z][a-z]\w+\.\w+$")]

    def has(owner, member):
        return any(re.search(rf"^class {owner}\b", text, re.M) and member in text for text in today if owner in text)

    assert [name for name in in_code(r"^@?(\w*_\w+|[A-Z][a-z]\w+)$") if name not in words] == []
    assert [(owner, member) for owner, member in members if not has(owner, member)] == []


def test_every_page_that_the_code_names_exists():
    named = {page for text in SOURCES.values() for page in re.findall(r"docs/[\w/-]+\.md", text)}

    assert named
    assert [page for page in named if not (ROOT / page).is_file()] == []


def test_our_rulings_are_those_of_the_catalogue():
    assert rulings.PAGE.read_text("utf-8") == rulings.page(), "Run scripts/rulings.py"


def test_our_rulings_leave_out_no_marked_clause_and_no_entry_that_is_ours():
    page = rulings.page()
    clauses = sum(topic.text.count(rulings.MARK) for topic in rulings.topics(tuple(rulings.modules())).values())
    entries = [entry for section in rulings.SECTIONS for entry in rulings.BOOK.whole(section).values()]

    assert page.removeprefix(rulings.OPENING).count("†") == clauses + sum(it.origin == "ruling" for it in entries)
