"""Debian 12's Python 3.11.2 matches possessive quantifiers and atomic groups wrongly, so the project has none."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
RAW = re.compile(rb"[fb]?r[fb]?['\"]", re.I)
ESCAPE_OR_SET = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]", re.S)
POSSESSIVE_OR_ATOMIC = re.compile(r"[*+?]\+|\{[\d,]+\}\+|\(\?>")


def patterns(source):
    """Every raw string, and every string that is the first argument of a function of `re`."""
    lines = source.encode().splitlines()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and node.args and ast.unparse(node.func).startswith("re."):
            yield text_of(node.args[0])
        elif isinstance(node, ast.Constant | ast.JoinedStr) and RAW.match(lines[node.lineno - 1], node.col_offset):
            yield text_of(node)


def text_of(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(map(text_of, node.values))
    return str(node.value) if isinstance(node, ast.Constant) else "x"


def unsafe(source):
    return {each for each in patterns(source) if POSSESSIVE_OR_ATOMIC.search(ESCAPE_OR_SET.sub("x", each))}


def test_no_pattern_has_a_possessive_quantifier_or_an_atomic_group():
    folders = [path for path in ROOT.iterdir() if path.is_dir() and not path.name.startswith(".")]
    files = [file for folder in folders if any(folder.glob("*.py")) for file in folder.rglob("*.py")]

    assert ROOT / "characters/rules/files/text.py" in files
    assert {file: found for file in files if (found := unsafe(file.read_text("utf-8")))} == {}


@pytest.mark.parametrize("code", ['r"a*+"', 'r"[ab]++"', 'rf"(?:{a})?+"', 'r"a{1,2}+"', 're.sub("(?>a)", "", b)'])
def test_each_way_to_write_one_is_found(code):
    assert unsafe(code)


@pytest.mark.parametrize("code", [r'r"\*+"', 'r"[*+?]+"', 'rf"{LETTER}+"', '"C++"'])
def test_what_only_looks_like_one_is_not(code):
    assert not unsafe(code)
