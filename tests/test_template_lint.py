"""The limit on a template's lines, which `./run test` holds with a rule of our own for djLint."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.mark.parametrize("profile", ["django", "jinja"])
def test_a_line_over_160_characters_fails_whatever_it_holds(profile):
    shapes = ["<p>@</p>", "{# @ #}", '<p title="@">x</p>', '{% include "@" %}', "<textarea>@</textarea>"]
    lines = [shape.replace("@", "x" * (length + 1 - len(shape))) for shape in shapes for length in (160, 161)]

    linted = subprocess.run(
        [sys.executable, "-m", "djlint", "-", "--profile", profile],
        input="\n".join(lines) + "\n",
        cwd=ROOT,
        capture_output=True,
        text=True,
    )

    assert linted.returncode == 1
    flagged = [line.split()[1] for line in linted.stdout.splitlines() if line.startswith("L001")]
    assert flagged == [f"{number}:161" for number in (2, 4, 6, 8, 10)]
