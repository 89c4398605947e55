"""What we know of Windows, imitated: no POSIX modules, no fork, and a code page for files and redirected output."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.servers import ROOT
from thrash_site.cli import COMMANDS, PORTABLE

EXAMPLES = ROOT / "docs" / "examples"
# The libraries that have a Windows branch of their own are imported before POSIX is taken away.
WINDOWS = """
import multiprocessing, os, sys, warnings
multiprocessing.set_start_method("spawn")
import click._termui_impl, concurrent.futures.process, multiprocessing.popen_spawn_posix, subprocess
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
del os.geteuid, os.uname
warnings.filterwarnings("error", category=EncodingWarning, module="campaigns|characters|combat|thrash_site")
from thrash_site.cli import main
main()
"""


def thrash(*arguments, stdin=""):
    command = [sys.executable, "-X", "warn_default_encoding", "-c", WINDOWS, *map(str, arguments)]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    return subprocess.run(command, cwd=ROOT, env=env, input=stdin, capture_output=True, encoding="cp1252")


def test_help_lists_every_command():
    done = thrash("--help")

    assert (done.returncode, done.stderr) == (0, "")
    assert all(name in done.stdout for name in COMMANDS)


@pytest.mark.parametrize("command", ["", "--lan", *(f"{name} --data x" for name in COMMANDS if name not in PORTABLE)])
def test_a_servers_command_says_in_one_line_that_it_needs_wsl(command):
    done = thrash(*command.split())

    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "needs WSL 2" in line


def test_sheets_fights_and_simulations_run():
    mika, bruno = EXAMPLES / "mika.json", EXAMPLES / "bruno.json"
    named = json.loads(mika.read_text()) | {"name": "竜 Mika"}
    script = {"format": "thrash-fight/1", "fighters": {"mika": named, "bruno": str(bruno)}, "steps": []}

    for done in (
        thrash("sheet", "-", stdin=json.dumps(named)),
        thrash("fight", "-", stdin=json.dumps(script)),
        thrash("simulate", mika, bruno, "--fights", 26, "--jobs", 2),
    ):
        assert done.returncode == 0, done.stderr
        assert "mika" in done.stdout.lower()
