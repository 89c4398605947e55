"""A module written for 0.1.0 is found, and plays. It runs in a process of its own, as the list of modules is cached."""

import json
import subprocess
import sys
from pathlib import Path

PROGRAM = """
import json, sys
from pathlib import Path

import thrash_site.modules
from campaigns.rulebook import modules

folder = Path(sys.argv[1])
thrash_site.modules.__path__.append(str(folder))
modules.files = lambda package: folder

from combat import engine
from combat.engine.bots import simulate
from combat.engine.plugins import active_plugins
from tests.combat.engine.dojo import RULEBOOK, Table

table = Table(rulebook=RULEBOOK.with_modules(["stamina"]))
fresh = table.choice("ann", "attack:punch").av.total
table.do("ann", "attack:punch", 5).do("bo", "take")
stored = engine.state_from_json(engine.state_to_json(table.state), table.state.setup)
[result] = simulate(table.state.setup, {}, "seed", [0])
print(json.dumps({
    "avs": [fresh, table.choice("ann", "attack:punch").av.total],
    "ki": table.ann.ki,
    "sheet": table.state.sheet("ann").modules,
    "gauges": {each.id: each.value for each in engine.view(stored, engine.GM).fighter("ann").gauges},
    "carried": active_plugins(stored)[0].carry_over(stored, "ann", (0, 0)),
    "log": table.log().splitlines(),
    "rounds": result.rounds,
}))
"""


def test_a_module_in_the_old_names_plays_a_fight():
    here = Path(__file__).parent
    command = [sys.executable, "-W", "default::DeprecationWarning", "-c", PROGRAM, here / "old_modules"]

    done = subprocess.run(command, capture_output=True, text=True, cwd=here.parents[2])

    assert done.returncode == 0, done.stderr
    played = json.loads(done.stdout)
    assert "Ann tires." in played.pop("log")
    assert played.pop("rounds") > 1
    assert played == {
        "avs": [9, 7],
        "ki": 23,
        "sheet": {"stamina": {"lungs": 4}},
        "gauges": {"fatigue": 1},
        "carried": [1, 0],
    }
    for old in ("POINTS", "FightPoints", "SheetPoints", "but", "dress", "wear"):
        assert f".{old} is deprecated." in done.stderr
