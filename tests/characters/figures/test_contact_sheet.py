from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from scripts.contact_sheet import main
from tests.characters.figures.drawn import SVG


def captions(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    sheet = ElementTree.fromstring(result.output)
    texts = [text.text for text in sheet.findall(f"{SVG}text")]
    assert len(sheet.findall(f"{SVG}svg")) == len(texts)
    return texts


def test_a_sheet_has_every_combination_of_the_ids_asked_for():
    assert captions("build", "outfit", "--only", "giant,youth,gi") == ["giant gi", "youth gi"]


@pytest.mark.parametrize("crop", ["figure", "face"])
def test_a_sheet_of_random_looks_has_different_ones(crop):
    assert len(set(captions("random", "--count", "3", "--crop", crop))) == 3
