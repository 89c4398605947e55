"""Copying frozen records, and the declarations that mypy goes by."""

import dataclasses
from typing import get_type_hints

import pytest
from pydantic import ValidationError

from campaigns.rulebook.modules import load_plugins
from campaigns.rulebook.pack import Pack
from characters.rules.plugins import SheetPlugin
from combat.engine import Action, Cost, Event, changes, describe, kinds
from combat.engine.bout import Bout
from combat.engine.frozen import replace
from combat.engine.plugins import active_plugins
from combat.engine.state import Exchange, Fall, Fighter, State

from .dojo import RULEBOOK, Table, build, setup


@pytest.mark.parametrize("record", [State, Fighter, Exchange, Fall, Action])
def test_every_field_is_among_the_keywords_that_mypy_checks(record):
    fixed = {"who": str, "by": str} if record is Fall else {}

    assert get_type_hints(getattr(changes, f"{record.__name__}Changes")) | fixed == get_type_hints(record)


def test_our_replace_gives_what_the_librarys_does():
    for record, change in ((Table().ann, {"ap": 1}), (Cost(2, 3), {"ki": 0}), (setup(), {"audience": True})):
        assert replace(record, **change) == dataclasses.replace(record, **change) != record


def test_a_copy_does_not_keep_what_was_cached_from_the_old_fields():
    both = setup()
    assert list(both.cast) == ["ann", "bo"]

    assert list(replace(both, entrants=both.entrants[:1]).cast) == ["ann"]


@pytest.mark.parametrize(
    "change",
    [
        lambda bout: replace(bout["ann"], helth=1),
        lambda bout: replace(Cost(), helth=1),
        lambda bout: replace(bout.state.entrant("ann"), helth=1),
        lambda bout: bout.set("ann", helth=1),
        lambda bout: bout.update(helth=1),
        lambda bout: active_plugins(bout.state)[0].keep(bout, "ann", helth=1),
        lambda bout: active_plugins(bout.state)[0].share(bout, helth=1),
        lambda bout: build("Ann").replace(helth=1),
        lambda bout: Pack().replace(helth=1),
    ],
)
def test_a_misspelt_field_is_refused(change):
    bout = Bout(Table(rulebook=RULEBOOK.with_modules(["drama-dice"])).state)

    with pytest.raises((TypeError, ValidationError), match="helth"):
        change(bout)


def test_a_plug_in_of_the_wrong_class_is_refused_by_name():
    with pytest.raises(TypeError, match=r"dojo.rules.fight.PLUGIN must be an instance of SheetPlugin"):
        load_plugins(("dojo",), "rules.fight", SheetPlugin)


def test_every_kind_of_event_has_words_of_its_own():
    def is_worded(kind):
        try:
            return describe(Event(kind)).text != kind
        except KeyError:
            return True

    declared = [kind for kind in vars(kinds).values() if isinstance(kind, kinds.Kind)]

    assert kinds.TURN in declared
    assert [kind for kind in (*declared, "unheard-of") if not is_worded(kind)] == ["unheard-of"]
