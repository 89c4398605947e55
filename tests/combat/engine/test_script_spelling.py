"""A script as people type and post it."""

import json

import pytest
from click.testing import CliRunner

from combat.engine.script import play, read_script
from thrash_site.cli import main

from .dojo import build


def script(*steps, keys=("ann", "bo"), **fields):
    fighters = {key: build(key.title()).as_json() for key in keys}
    return {"format": "thrash-fight/1", "fighters": fighters, "steps": list(steps), **fields}


CLEAN = script(
    {"initiative": {"ann": 6, "bo": 1}},
    {"by": "ann", "use": "kick", "with": ["heavy-strike"], "on": "bo", "roll": 5},
    {"by": "bo", "use": "dodge", "roll": 3},
    {"by": "bo", "do": "dig", "destiny": 2},
    {"gm": "grant-super", "on": "bo"},
    {"balances": {"bo": 9}},
    {"by": "ann", "do": "end-turn"},
    {"gm": "end", "winner": "ann"},
    start={"ann": {"super": 7}},
)
TYPED = script(
    {"initiative": {"Ann": 6, "BO": 1}},
    {"by": "ANN", "use": "Kick", "with": ["Heavy Strike"], "on": " Bo", "roll": 5},
    {"by": "Bo", "use": "DODGE", "roll": 3},
    {"by": "Bó", "do": "Dig", "destiny": 2},
    {"gm": "Grant Super", "on": "BO"},
    {"balances": {"Bo": 9}},
    {"by": "ann ", "do": "End turn"},
    {"gm": "END", "winner": "Ann"},
    start={"Ann": {"super": 7}},
)


def test_letter_case_and_spacing_make_no_difference():
    clean, typed = (play(read_script(each)).to_json() for each in (CLEAN, TYPED))
    assert (clean["winner"], clean["fighters"]["bo"]["destiny"]) == ("ann", 9)
    assert typed == clean


@pytest.mark.parametrize(
    "step",
    [
        {"by": "mika", "do": "end-turn"},
        {"by": "ann", "use": "kick", "on": "mika", "roll": 5},
        {"gm": "grant-super", "on": "mika"},
    ],
)
def test_a_key_that_is_nobodys_is_refused_with_the_valid_ones(step):
    playback = play(read_script(script({"initiative": {"ann": 6, "bo": 1}}, step)))
    assert playback.refused == (2, "There is no “mika” in this fight. The keys are “ann” and “bo”.")


def test_a_spelling_that_fits_two_keys_is_not_guessed():
    steps = {"initiative": {"bo": 6, "Bo": 1}}, {"by": "BO", "do": "end-turn"}
    playback = play(read_script(script(*steps, keys=("bo", "Bo"))))
    assert playback.refused == (2, "There is no “BO” in this fight. The keys are “bo” and “Bo”.")


@pytest.mark.parametrize("post", ["```json\n{}\n```\n", "~~~\n{}\n~~~", "[code]{}[/code]"])
def test_a_script_in_a_code_fence_plays(post):
    result = CliRunner().invoke(main, ["fight", "-", "--json"], input=post.format(json.dumps(CLEAN)))
    assert (result.exit_code, json.loads(result.stdout)["winner"]) == (0, "ann")
