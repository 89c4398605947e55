"""A text reads the same in every encoding that release 0.1.0 read."""

from pathlib import Path

import pytest

from characters.rules.files import MOST_BYTES
from characters.rules.files.text import Unreadable, decode

ROOT = Path(__file__).resolve().parents[3]
SAMPLES = [
    path.read_text(encoding="utf-8")
    for pattern in ("tests/characters/rules/sheets/*", "tests/releases/*/fighter.json", "docs/examples/*.json")
    for path in sorted(ROOT.glob(pattern))
]
WESTERN = "Peña José Zoë Müller João Åsa Œil é ß ¡Olé! ¿Qué? “Ryu” Ken’s 5×2 ½ €5 … Ação Chun–Li 90°"
OTHER = "AV−1 龍 リュウ Иван 🔥 Łódź Nguyễn"
SHORT = [
    form % word
    for word in f"{WESTERN} {OTHER}".split()
    for form in ("Name: %s", "Name: %s\n", '{"name": "%s"}', "Name: %s\nAgility 6, Stamina 4\n")
]
MARK = "\ufeff"
SAVED_AS = [
    *(("", encoding) for encoding in ("utf-8", "utf-16-le", "utf-16-be", "cp1252")),
    *((MARK, encoding) for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")),
]


def as_far_as_it_fits(text, encoding):
    return text.encode(encoding, errors="replace").decode(encoding)


@pytest.mark.parametrize(("mark", "encoding"), SAVED_AS)
@pytest.mark.parametrize("padding", ["", "\x1a", "\0" * 7, "\0" * 600], ids=["none", "ctrl-z", "7 nuls", "600 nuls"])
def test_the_sample_files(mark, encoding, padding):
    assert len(SAMPLES) >= 10
    for sample in SAMPLES:
        text = as_far_as_it_fits(sample, encoding)
        assert decode(f"{mark}{text}{padding}".encode(encoding)) == text


@pytest.mark.parametrize(("mark", "encoding"), SAVED_AS)
def test_short_texts_with_few_accents(mark, encoding):
    for short in SHORT:
        text = as_far_as_it_fits(short, encoding)
        assert decode(f"{mark}{text}".encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_single_word(encoding):
    for word in WESTERN.split():
        assert decode(word.encode(encoding)) == word


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_the_longest_file(encoding):
    text = "Kick " * (MOST_BYTES // 5 - 2) + "Peña"

    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "byte"),
    [
        ("Peña, Jos".encode() + b"\xe9 Roca", 11),
        ("Peña, José".encode()[:-1], 11),
        ("Juno Peña".encode("utf-16")[:-1], 19),
        ("名前はリュウです".encode("shift_jis"), 1),
    ],
    ids=["two encodings", "UTF-8 cut short", "UTF-16 cut short", "Shift JIS"],
)
def test_damaged_text_is_refused_and_not_garbled(data, byte):
    with pytest.raises(Unreadable, match=f"Byte {byte}: the text is damaged, or in an unknown encoding"):
        decode(data)
