"""Whatever happens in a fight, with any modules, it can be staged."""

import json

import pytest

from characters.figures import Look, anchors
from combat import engine
from tests.combat.engine import random_play
from tests.combat.stage.watching import script_of
from tests.thrash_site.modules import random_play as with_modules


def check(state, steps):
    for viewer in (engine.SPECTATOR, engine.GM):
        script, view = script_of(state, steps, viewer), engine.view(state, viewer)
        cues = [*script.still, *script.soon, *(cue for take in script.takes for cue in take.cues)]
        assert json.loads(json.dumps(cues))
        assert {cue[key] for cue in cues for key in ("who", "tint") if key in cue} <= {it.key for it in view.fighters}
        assert all(anchors(Look(), pose) for pose in {cue["pose"] for cue in cues if "pose" in cue})
        assert all(0 <= cue["at"] <= take.ms for take in script.takes for cue in take.cues)
        assert sum("back" not in cue for cue in script.still) <= 2
        for cue in script.still:
            fighter = view.fighter(cue["who"])
            assert fighter.status not in ("left", "fled")
            assert cue["pose"] == "out" or fighter.status != "out"


@pytest.mark.parametrize("modules", [(), ("cinematic",), ("dojo",), ("drama-dice",), ("blade-duel",)], ids=str)
def test_a_random_fight_is_staged(modules, monkeypatch):
    seed, steps = 3, []

    def check_step(before, action, state, events):
        steps.append(events)
        if len(steps) % 3 == 0 or state.over:
            check(state, steps)

    monkeypatch.setattr(random_play, "check_step", check_step)
    with_modules.fight(seed, modules, roster=8) if modules else random_play.fight(seed, roster=8)
    assert len(steps) > 3
