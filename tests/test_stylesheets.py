"""What older Safari needs, and no browser that the tests drive would miss."""

import re

import pytest
from django.conf import settings

SHEETS = sorted((settings.ASSET_DIR / "static").rglob("*.css"))


@pytest.mark.parametrize(
    ("modern", "fallback"),
    [
        (r'\bcontent: ([^;]+) / "[^"]*";', "content: {};"),  # alternative text, from Safari 17.4
        (r"(?<!-)user-select: (\w+);", "-webkit-user-select: {};"),
    ],
)
def test_a_declaration_that_safari_may_drop_comes_after_one_that_it_knows(modern, fallback):
    uses = [(sheet.name, use) for sheet in SHEETS for use in re.finditer(modern, sheet.read_text("utf-8"))]
    bare = [
        (name, use[0]) for name, use in uses if not use.string[: use.start()].rstrip().endswith(fallback.format(use[1]))
    ]

    assert uses
    assert bare == []
