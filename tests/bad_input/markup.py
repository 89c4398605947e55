"""A text that would break out of any place where it was not escaped, and how to tell that it has not."""

import csv
import io
import json
import re
from html import unescape

# A formula, the end of either kind of attribute, an attribute, an element, and Python's and Django's placeholders.
MARKUP = "=\"' pwn=1><pwn>{0}%s{{a}}"
_TAG = re.compile(r"""<[a-zA-Z](?:[^>"']|"[^"]*"|'[^']*')*>""")
_QUOTED = re.compile(r"""=\s*(?:"[^"]*"|'[^']*')""")
_CODE = re.compile(r"<(style|script)\b(?![^>]*application/json)[^>]*>(.*?)</\1>", re.DOTALL)
_ADDRESS = re.compile(r"""\s(?:href|src|action|hx-get|hx-post)=["'](?:=|%3D)""")
_DISPOSITION = re.compile(r"""(inline|attachment); filename="[\w '().-]+"(; filename\*=UTF-8''[\w%.~-]+)?""", re.ASCII)


def assert_inert(html, where):
    if "pwn" not in html:
        return
    for tag in _TAG.findall(html):
        assert "pwn" not in tag or "pwn" not in _QUOTED.sub("", tag), f"{where}: markup got out, in {tag[:200]}"
    assert "<pwn" not in html, f"{where}: …{html[html.index('<pwn') - 80 :][:160]}…"
    assert not any("pwn" in code for _, code in _CODE.findall(html)), f"{where}: text in a style or a script"
    assert not _ADDRESS.search(html), f"{where}: text as an address"


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)


def inspect(response, where):
    """Assert that the markup is inert in a response. Gives the kinds of place in which it was there, as text."""
    kind = response.headers.get("Content-Type", "").partition(";")[0]
    found, fragments = set(), []
    if disposition := response.headers.get("Content-Disposition"):
        assert _DISPOSITION.fullmatch(disposition), f"{where}: {disposition}"
        found |= {"file name"} if "pwn" in disposition else set()
    if kind == "text/csv":
        cells = [cell for row in csv.reader(io.StringIO(response.text)) for cell in row if "pwn" in cell]
        assert not any(re.search(r"(^|[;\t\n])\s*=", cell) for cell in cells), f"{where}: a formula"
        return found | ({kind} if cells else set())
    if kind in ("text/html", "image/svg+xml"):
        fragments = [response.text]
    elif kind == "text/event-stream":
        fragments = [*strings_in([json.loads(data) for data in re.findall(r"^data: (.*)$", response.text, re.M)])]
    elif kind == "application/json" and not disposition:  # a script puts these into the page
        fragments = [*strings_in(response.json())]
    for html in fragments:
        assert_inert(html, where)
        found |= {kind} if MARKUP in unescape(html) else set()
        found |= {"svg"} if any("pwn" in svg for svg in re.findall(r"<svg.*?</svg>", html, re.DOTALL)) else set()
    return found
