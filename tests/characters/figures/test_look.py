import tomllib
from pathlib import Path

import pytest
from pydantic import ValidationError

from characters.figures import Look, parts

STORED_IDS = tomllib.loads((Path(__file__).parent / "stored_ids.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("field", parts.FILES)
def test_an_id_that_may_have_been_stored_never_disappears(field):
    assert set(STORED_IDS[field]) - set(parts.names(field)) == set(), "Stored looks use these."
    assert set(parts.names(field)) - set(STORED_IDS[field]) == set(), "Add these to stored_ids.toml."


def test_the_default_look_is_made_of_real_parts():
    assert Look(**Look().model_dump()) == Look()


@pytest.mark.parametrize("field", parts.FILES)
def test_the_choices_of_a_field_have_different_names(field):
    names = list(parts.names(field).values())
    assert len(set(names)) == len(names)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"build": "dragon"}, "“dragon” is not one of the choices for build."),
        ({"facial_hair": ""}, "“” is not one of the choices for facial hair."),
        ({"extras": ["jetpack"]}, "“jetpack” is not one of the choices for extras."),
        ({"hair": "x" * 9999}, f"“{'x' * 40}” is not one of the choices for hair."),
        ({"main": "red"}, "“red” is not a colour like #2b9be8."),
        ({"accent": '#ffffff"/><a'}, "is not a colour"),
        ({"ki_colour": "#ffffff\n"}, "is not a colour"),
        ({"outfit": 3}, "should be a valid string"),
        ({"wings": "yes"}, "Extra inputs are not permitted"),
    ],
)
def test_a_bad_look_is_refused_with_the_field_and_the_reason(values, message):
    with pytest.raises(ValidationError) as refused:
        Look(**values)
    (error,) = refused.value.errors()
    assert error["loc"] == tuple(values)
    assert message in error["msg"]


def test_looks_that_draw_alike_are_equal():
    first, last = next(iter(parts.names("extras"))), list(parts.names("extras"))[-1]
    assert len({Look(main="#AABBCC", extras=[first, last, first]), Look(main="#aabbcc", extras=(last, first))}) == 1
