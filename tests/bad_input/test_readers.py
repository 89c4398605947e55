"""Broken input for the readers that have no such test beside their own."""

import io
import json
import re
from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from campaigns.errors import Refused
from campaigns.pictures.reading import FORMATS
from campaigns.rulebook import Formula, HouseRules, Options
from campaigns.rulebook.formula import NAMES
from campaigns.rulebook.pack import Pack, PackError
from characters.portraits import services as portraits
from characters.rules.files import Unreadable, read_json
from tests.bad_input.markup import MARKUP, assert_inert
from tests.bad_input.test_stored_text import TAIL
from tests.support.servers import ROOT
from thrash_site.cli import main
from thrash_site.hub.journal.markdown import as_html, as_text

VALUES = [
    None,
    True,
    -1,
    0,
    10**30,
    1.5,
    1e308,
    "",
    "\0",
    "\ud800",
    "punch",
    "maneuvers/punch",
    "x" * 500,
    [],
    {},
    [[]],
]
MIKA = (ROOT / "docs/examples/mika.json").read_text()


def mangled(text, random):
    """The JSON with one value replaced, renamed or taken out."""
    holder = document = json.loads(text)
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key]) or random.random() < 0.1:
            break
        holder = holder[key]
    if random.random() < 0.7:
        holder[key] = random.choice(VALUES)
    elif (value := holder.pop(key)) and isinstance(holder, dict):
        holder[str(random.choice(VALUES))] = value
    return json.dumps(document)


def damaged(data, random):
    at = random.randrange(min(len(data), random.choice([60, 300, len(data)])))
    return (
        data[:at]
        + random.choice([b"", b"\xff" * 4, b"\0" * 4, random.randbytes(2)])
        + data[at + random.choice([1, 2, 4, 999]) :]
    )


def test_a_mangled_rules_pack_is_read_or_refused():
    entries = {
        "maneuvers": {"house-tail": TAIL, "punch": {"effects": {"knock-down": 1}}},
        "traits": {"spot": {"name": "Eyes"}},
    }
    text = Pack(options=Options(), house_rules=HouseRules(entries=entries, banned=["traits/air-block"])).to_json()
    random, outcomes = Random(1), set()

    for _ in range(120):
        try:
            pack = Pack.from_json(read_json(mangled(text, random)))
        except (Unreadable, PackError) as refusal:
            outcomes.add("refused" if str(refusal).encode() else "silent")  # half a character could not be sent
        else:
            outcomes.add("read")
            assert Pack.from_json(read_json(pack.to_json())) == pack

    assert outcomes == {"read", "refused"}


@settings(max_examples=100)
@given(st.lists(st.sampled_from([*NAMES[:3], "best", *"+-*/×−019 ²٣\0\ud800.(", "999"]), max_size=6).map("".join))
def test_a_formula_is_refused_or_can_be_worked_out(source):
    try:
        formula = Formula.parse(source)
    except ValueError:
        return
    values = dict.fromkeys(NAMES, 3)

    assert Formula.parse(str(formula)).evaluate(values).total == formula.evaluate(values).total


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@pytest.mark.parametrize("kind", FORMATS)
def test_a_damaged_picture_is_redrawn_or_refused(kind, monkeypatch):
    monkeypatch.setattr("characters.portraits.images.SIDE", 8)  # quicker
    random, file, exif, refused = Random(kind), io.BytesIO(), Image.Exif(), 0
    exif[0x0112], exif[0x010E], exif[0x011A] = 6, "A caption", 72.0
    Image.radial_gradient("L").resize((24, 24)).convert("RGB").save(file, kind, exif=exif)

    for _ in range(300):
        data = damaged(file.getvalue(), random)
        try:
            assert portraits.redrawn(io.BytesIO(data), len(data))[8:12] == b"WEBP"
        except Refused:
            refused += 1

    assert 0 < refused < 300


MARKDOWN = [
    *"[]()<>!#*`|-\\\n \"'",
    "javascript:x",
    "http://[",
    "&#0;",
    "&#xD800;",
    "1. ",
    "[a]: ",
    "\n|-|\n",
    "> " * 40,
    MARKUP,
]


@settings(max_examples=100)
@given(st.lists(st.sampled_from(MARKDOWN), max_size=12).map("".join))
def test_any_markdown_is_inert(text):
    for html in (as_html(text), as_html(text, paper=True)):
        assert_inert(html, "a note")
        assert not re.search(r'href="javascript|<img', html)
    assert "\0" not in as_text(text).encode().decode()


@pytest.mark.parametrize("command", ["sheet", "fight", "simulate"])
def test_a_command_explains_a_broken_file(command, tmp_path):
    random, file = Random(command), tmp_path / "broken"
    others = [str(tmp_path / "missing"), "--jobs", "1"] if command == "simulate" else []

    for data in [b"", b"[" * 9999, *(damaged(MIKA.encode(), random) for _ in range(5)), mangled(MIKA, random).encode()]:
        file.write_bytes(data)
        result = CliRunner().invoke(main, [command, str(file), *others], catch_exceptions=False)
        assert result.exit_code in (0, 1, 2)
        assert result.output.strip()
