"""`thrash sheet`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from tests.characters.rules.fighters import JUNO
from thrash_site.cli import main


@pytest.fixture
def file(tmp_path):
    def save(**changes):
        (path := tmp_path / "juno.json").write_text(json.dumps(JUNO | changes))
        return str(path)

    return save


def thrash(*args, **kwargs):
    return CliRunner().invoke(main, ["sheet", *args], catch_exceptions=False, **kwargs)


def test_json_has_every_move_with_null_for_what_does_not_apply(file):
    result = thrash(file(), "--json")
    sheet = json.loads(result.stdout)
    assert (result.exit_code, sheet["health"], sheet["problems"]) == (0, 39, [])
    wanted = {"ap": 0, "av": 11, "damage": None, "move": 2, "ki": 0, "super": 0}
    assert sheet["maneuvers"]["dodge"].items() >= wanted.items()


def test_an_illegal_fighter_is_still_shown(file):
    result = thrash(file(techniques={"kick": 9, "focus": 1}))
    assert result.exit_code == 1
    assert "Kick is 9; at power level 1 the most is 8." in result.stdout
    assert "Sparkler" in result.stdout


def test_a_players_text_cannot_steer_the_terminal(file):
    path = file(name="[bold]Juno[/] :fire: \x1b[2J", maneuvers=["\x1b"], **{"\x1b]0;x": 1})
    assert "[bold]Juno[/] :fire:" in thrash(path).stdout
    for args in ((), ("--json",), ("--as", "json"), ("--as", "markdown")):
        assert "\x1b" not in thrash(path, *args, color=True).output


def test_unreadable_input_names_the_file_the_place_and_the_cause(file, tmp_path):
    result = thrash(path := file(power_level="high"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"{path}: “power_level” should be a whole number, not “high”." in result.stderr
    assert thrash(str(tmp_path)).exit_code == thrash(str(tmp_path / "none.json")).exit_code == 2


def test_a_post_piped_back_in_gives_the_same_health_and_points_out_a_wrong_one(file):
    post = thrash(file(), "--as", "bbcode").stdout.replace("Health 39", "Health 50")
    result = thrash("-", "--json", input=post + "Thanks for reading!")
    assert json.loads(result.stdout)["health"] == 39
    assert "gives Health as 50. It comes to 39" in result.stderr
    assert "was not understood: “Thanks for reading!”" in result.stderr


def test_checking_a_sheet_does_not_import_django(file):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "thrash_site.cli", "sheet", file()], capture_output=True
    )
    assert done.returncode == 0
    assert b"django" not in done.stderr


def test_a_pdf_on_letter_paper(file, tmp_path):
    out = tmp_path / "juno.pdf"
    assert thrash(file(), "--pdf", str(out), "--paper", "letter").exit_code == 0
    page = PdfReader(out).pages[0]
    assert (page.mediabox.width, page.mediabox.height) == (612, 792)
    assert "sparkler" in page.extract_text().lower()
    assert thrash(file(), "--pdf", file()).exit_code == 2


def test_current_values_and_unknown_moves_are_shown():
    result = thrash(str(Path(__file__).parent / "sheets/wiki-sheet.txt"), "--json")
    shown = json.loads(result.stdout)
    assert shown["current"][0] == {"line": 16, "id": "health", "value": 20, "out_of": 36}
    assert [(move["name"], move["numbers"]) for move in shown["unknown_moves"]] == [("Wink", {"ap": 2, "av": 4})]
    assert "Line 19 gives current Destiny as 3." in result.stderr
    assert "Line 28 has a move that the rules do not: “Wink”" in result.stderr


def test_checking_a_sheet_needs_nothing_that_windows_lacks(file):
    without = "import sys; sys.modules.update(dict.fromkeys(['fcntl', 'grp', 'pwd', 'resource', 'termios']))"
    program = f"{without}; from thrash_site.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "sheet", file()], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
