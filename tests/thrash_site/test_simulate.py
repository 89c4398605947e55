"""`thrash simulate`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from thrash_site.cli import main

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
MIKA, BRUNO = str(EXAMPLES / "mika.json"), str(EXAMPLES / "bruno.json")


def thrash(*args):
    return CliRunner().invoke(main, ["simulate", *args], catch_exceptions=False)


def test_the_answer_is_the_same_on_any_number_of_cores_and_needs_no_django():
    args = ["simulate", MIKA, MIKA, "--fights", "60", "--seed", "7", "--json"]
    program = "import sys; sys.modules['django'] = None; from thrash_site.cli import main; main()"

    spread = subprocess.run([sys.executable, "-c", program, *args, "--jobs", "3"], capture_output=True, check=True)

    answer = json.loads(spread.stdout)
    assert answer == json.loads(thrash(*args[1:], "--jobs", "1").stdout)
    assert answer["fights"] == answer["draws"] + sum(answer["wins"]) == 60
    assert min(answer["wins"]) > 10


def test_the_report_names_the_bots_and_the_moves():
    result = thrash(MIKA, BRUNO, "--fights", "4", "--map", "--bot-a", "Random", "--bot-b", "champion:grappler")

    assert result.exit_code == 0
    assert "Bruno (champion:grappler) wins 4: 100.0%, with a 95% interval of 51.0% to 100.0%." in result.stdout
    assert "Smashing Hold" in result.stdout
    assert "bots' results" in result.stdout


def test_fights_start_at_5_super_unless_told_otherwise():
    def answer(*args):
        return json.loads(thrash(MIKA, BRUNO, "--fights", "10", "--jobs", "1", "--json", *args).stdout)

    assert answer() == answer("--starting-super", "5") != answer("--starting-super", "9")
    assert thrash(MIKA, BRUNO, "--starting-super", "-1").exit_code == 2


def test_an_illegal_fighter_still_fights(tmp_path):
    cheat = tmp_path / "cheat.json"
    cheat.write_text(
        json.dumps(json.loads(Path(MIKA).read_text()) | {"name": "\x1b[2JMika", "techniques": {"kick": 9}})
    )

    result = thrash(str(cheat), BRUNO, "--fights", "2")

    assert result.exit_code == 1
    assert "Fights: 2." in result.stdout
    assert "\x1b" not in result.stdout
    assert "cheat.json: Kick is 9; at power level 1 the most is 8." in result.stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([MIKA, "nobody.json"], "nobody.json: "),
        ([MIKA, BRUNO, "--fights", "0"], "--fights"),
        ([MIKA, BRUNO, "--fights", "1000001"], "--fights"),
        ([MIKA, BRUNO, "--bot-a", "godlike"], "Strengths: rookie, contender, champion"),
    ],
)
def test_bad_input_is_exit_2_with_the_cause(args, cause):
    result = thrash(*args)

    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
