"""Landing from a jump, under our ruling and under the book's rule."""

import json
from dataclasses import replace

import pytest

from combat import engine
from combat.engine.bots import Bot, decide
from combat.engine.script import export, play, read_script
from combat.engine.storage import setup_from_json, setup_to_json

from .dojo import CORRIDOR, RULEBOOK, Scene, Table

BY_THE_BOOK = RULEBOOK.with_options(RULEBOOK.options.model_copy(update={"act_after_landing": True}))


def test_by_default_landing_ends_the_turn():
    scene = Scene().do("ann", "jump")
    assert "land" not in scene.offered("ann")

    assert scene.do("ann", do="land").state.turn == "bo"


def test_by_the_book_ann_lands_and_throws_with_no_bonus_from_the_jump():
    scene = Scene(BY_THE_BOOK)
    assert "land" not in scene.offered("ann")

    scene.do("ann", "jump").do("ann", do="land")

    assert (scene.state.turn, scene.ann.jump, scene.ann.ap) == ("ann", None, 5)
    assert "Ann lands." in scene.log()
    assert scene.do("ann", "throw", 5).take().bo.health == 36 - 9


def test_an_exported_script_carries_the_switch():
    table = Table(rulebook=BY_THE_BOOK).do("ann", "use:jump").do("ann", "land").do("ann", "attack:kick", 5)
    table.do("bo", "take")
    script = export(table.state.setup, table.history)

    playback = play(read_script(json.loads(json.dumps(script)), load=None))

    assert (playback.refused, playback.state.turn, playback.state.fighters["bo"].health) == (None, "ann", 36 - 7)
    del script["options"]["act_after_landing"]
    assert play(read_script(json.loads(json.dumps(script)), load=None)).refused


def test_a_stored_fight_that_does_not_name_the_switch_has_it_off():
    stored = setup_to_json(Table(rulebook=BY_THE_BOOK).state.setup)
    assert setup_from_json(stored).rules.act_after_landing

    del stored["rules"]["act_after_landing"]

    assert not setup_from_json(stored).rules.act_after_landing


@pytest.mark.parametrize(("rulebook", "lands"), [(BY_THE_BOOK, True), (RULEBOOK, False)], ids=["book", "ruling"])
def test_a_bot_far_from_its_foe_jumps_and_carries_on_only_by_the_book(rulebook, lands):
    table = Table(rulebook=rulebook, floor=CORRIDOR, ann={"at": (0, 0)}, bo={"at": (13, 0)})
    table.apply(replace(engine.action_for(table.state, "ann", "use:jump"), to=(5, 0)))

    while table.state.turn == "ann" and not table.state.exchange:
        table.apply(decide(table.state, "ann", Bot("champion"), "seed"))

    assert bool(table.told("lands")) == lands
    assert (table.ann.at[0] > 5) == lands
