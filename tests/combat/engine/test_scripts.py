import json
import re
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from characters.rules.files import Unreadable
from combat import engine
from combat.engine import GM, Floor, Orders
from combat.engine.gm_actions import Join
from combat.engine.script import export, play, read_script
from thrash_site.cli import main

from .dojo import Table, build, entrant

MANUAL = Path(__file__).parents[3] / "docs" / "reference" / "fight-scripts.md"
OPENING = [{"initiative": {"ann": 6, "bo": 1}}, {"by": "ann", "use": "punch", "on": "bo", "roll": 5}]


def script(*steps, **fields):
    fighters = {"ann": build("Ann").as_json(), "bo": build("Bo").as_json()}
    return {"format": "thrash-fight/1", "fighters": fighters, "steps": [*OPENING, *steps], **fields}


@pytest.fixture
def run(tmp_path):
    def run(document, *flags):
        path = tmp_path / "fight.json"
        path.write_text(document if isinstance(document, str) else json.dumps(document))
        return CliRunner().invoke(main, ["fight", str(path), *flags], catch_exceptions=False)

    return run


def test_the_log_and_the_result_with_a_fighter_from_a_file(run, tmp_path):
    (tmp_path / "bo.json").write_text(json.dumps(build("Bo").as_json()))
    document = script({"by": "bo", "use": "dodge", "roll": 3})
    document["fighters"]["bo"] = "bo.json"
    result = run(document)
    assert result.exit_code == 0
    assert "Ann's Punch hits Bo for 6! 30 Health left." in result.stdout
    assert "Bo   Health 30/36, Ki 24/24, Super 0/10, AP 3/6, Destiny 5" in result.stdout


def test_a_refused_step_changes_nothing_and_is_exit_1(run):
    result = run(script({"by": "bo", "do": "take"}, {"by": "ann", "use": "kick", "roll": 5}), "--json")
    data = json.loads(result.stdout)
    assert (result.exit_code, data["refused"]) == (1, {"step": 4, "reason": "Kick: needs 2 AP, you have 1."})
    assert (data["round"], data["fighters"]["bo"]["health"], data["fighters"]["ann"]["ap"]) == (1, 30, 1)


def test_half_an_initiative_step_is_not_kept():
    playback = play(read_script(script(steps=[{"initiative": {"ann": 6, "bo": 7}}])))
    assert (playback.refused[0], playback.state.fighters["ann"].initiative) == (1, None)


def test_dice_may_be_left_out_only_with_a_seed():
    dodge = {"by": "bo", "use": "dodge"}
    assert play(read_script(script(dodge))).refused == (3, "Dodge: the step needs its “roll”.")
    assert play(read_script(script(dodge, seed="tuesday"))).refused is None


def test_house_numbers_apply():
    playback = play(read_script(script({"by": "bo", "use": "dodge", "roll": 1, "dig": 1}, numbers={"dig-bonus": 5})))
    assert playback.state.fighters["bo"].health == 36


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ('{"format": ', "Line 1"),
        ([], "is a JSON object"),
        (script(format="thrash-fight/2"), "format: this must be 'thrash-fight/1'"),
        (script(fighters={"ann": "gone.json"}), "fighters.ann: “gone.json”"),
        (script(fighters={"ann": "a\0b"}), "fighters.ann"),
        (script(fighters={"ann": {"format": "thrash-fighter/1", "name": "Ann"}}), "fighters.ann"),
        (script(start={"anne": {}}), "start: there is no fighter “anne”. Did you mean “ann”?"),
        (script(start={"ann": {"health": "lots"}}), "start.ann.health: this must be a whole number"),
        (script(start={"ann": {"at": [9, 9]}}, map={"width": 5, "height": 5}), "off the map"),
        (script(numbers={"dig-bonus": 0}), "numbers: dig-bonus must be at least 1"),
        (script({"by": "bo", "do": "taek"}), "step 3: there is no action “taek”. Did you mean “take”?"),
        (script({"by": "bo", "use": "dodge", "rol": 3}), "step 3, rol: there is no such field"),
        (script({"by": "bo", "use": "dodge", "roll": True}), "step 3, roll: this must be a whole number"),
        (script({"by": "bo"}), "step 3: a step needs “use” or “do”"),
        (script({"gm": "smite"}), "step 3"),
        (script(7), "step 3: a step is a JSON object"),
    ],
)
def test_an_unreadable_script_is_exit_2_with_its_file_place_and_cause(run, document, message):
    result = run(document)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "fight.json: " in result.stderr
    assert message in result.stderr


def a_long_story():
    table = Table(floor=Floor(6, 4), ann={"moves": ["hurl", "sword"]}, bo={"orders": Orders("best"), "destiny": 9})
    table.do("ann", "use:dash").apply(Join(entrant=entrant("cy", moves=["breakfall"])))
    return table.do("ann", "attack:hurl", 9, on="bo")


def test_an_export_replays_to_the_same_open_question_and_keeps_the_seed_to_itself():
    table = a_long_story()
    document = export(table.state.setup, table.history)
    playback = play(read_script(document))
    assert playback.to_json()["waiting"] == table.waiting == {"bo": "react"}
    assert "dojo" not in json.dumps(document)


def test_a_mangled_script_is_unreadable_or_played_and_never_a_crash():
    table, rng = a_long_story(), Random(1)
    text = json.dumps(export(table.state.setup, table.history))
    outcomes = set()
    for _ in range(150):
        holder = document = json.loads(text)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key]) or rng.random() < 0.15:
                break
            holder = holder[key]
        holder[key] = rng.choice([None, -1, 0, 10**12, 1.5, True, "", "bo", "punch", "combo", [], {}, [1, 1]])
        try:
            outcomes.add(bool(play(read_script(document)).to_json().get("refused")))
        except Unreadable:
            outcomes.add("unreadable")
    assert outcomes == {True, False, "unreadable"}


def test_the_manuals_examples_play_through():
    examples = re.findall(r'```json\n(\{\n  "format": "thrash-fight/1".*?)```', MANUAL.read_text("utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        assert play(read_script(json.loads(example), lambda path: json.dumps(build(path).as_json()))).refused is None


def test_a_fight_stored_by_the_first_release_still_loads_reads_and_plays():
    stored = json.loads((Path(__file__).parent / "stored_fight.json").read_text("utf-8"))
    state = engine.state_from_json(stored["state"], engine.setup_from_json(stored["setup"]))
    assert engine.log(map(engine.event_from_json, stored["events"]), GM)[-1].text == "Ann goes for Bo with Punch: 14."
    assert engine.apply(state, engine.action_from_json(stored["next"]))[0].fighters["bo"].health == 30
