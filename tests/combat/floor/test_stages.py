"""The ready stages, and who starts where."""

from collections import namedtuple
from itertools import product

import pytest

from campaigns.rulebook import core_rulebook
from combat.engine import Floor
from combat.engine.hexes import neighbours
from combat.floor.layout import Layout
from combat.floor.stages import read_stages, stages

Starter = namedtuple("Starter", "key side hidden", defaults=[False])


@pytest.mark.parametrize("id", stages())
def test_a_stage_has_known_objects_and_a_way_to_every_open_hex(id):
    layout = Layout.of(id)
    assert len(layout.props(core_rulebook())) == len(layout.things) > 0

    floor = layout.floor
    open_hexes = set(product(range(floor.width), range(floor.height))) - floor.walls
    found, edge = set(), {layout.starts[0][0]}
    while edge:
        found |= edge
        edge = {step for at in edge for step in neighbours(at)} & open_hexes - found
    assert found == open_hexes


@pytest.mark.parametrize(
    ("plan", "fault"),
    [("1 2 3 4\\n. .", "as many hexes"), ("1 2 3 4 ?", "what “\\?” is"), ("1 2 3 .", "starting place")],
)
def test_a_broken_stage_stops_the_load_with_its_name(plan, fault):
    with pytest.raises(ValueError, match=f"(?s)“pit” is broken.*{fault}"):
        read_stages(f'[pit]\nname = "Pit"\nblurb = "Deep."\nplan = "{plan}"')


def test_a_crowd_of_many_sides_all_get_open_hexes():
    layout = Layout.of("alley")
    lineup = layout.lineup([Starter(f"thug-{n}", n % 6) for n in range(30)])
    assert len(set(lineup.values()) - layout.floor.walls - {thing.at for thing in layout.things}) == 30


def test_nobody_in_view_stands_aside_for_a_hidden_fighter():
    seen = [Starter("sora", 1), Starter("thug-1", 3), Starter("thug-2", 3)]
    alone = Layout.of("dojo").lineup(seen)
    layout = Layout.of("dojo").model_copy(update={"places": {"lurker": alone["thug-1"]}})

    lineup = layout.lineup([Starter("lurker", 2, hidden=True), Starter("shade", 3, hidden=True), *seen])

    assert {key: lineup[key] for key in alone} == alone
    assert len(set(lineup.values())) == 5


def test_a_floor_that_an_earlier_release_stored_still_loads():
    layout = Layout.from_json(
        {
            "format": "thrash-floor/1",
            "stage": "since-removed",
            "floor": {"width": 4, "height": 2, "walls": [[1, 1]]},
            "starts": [[[0, 0]], [[3, 0]]],
            "things": [{"kind": "crate", "number": 2, "at": [2, 1]}, {"kind": "gone", "number": 1, "at": [0, 1]}],
            "places": {"sora": [1, 0]},
        }
    )
    assert layout.floor == Floor(4, 2, frozenset({(1, 1)}))
    assert [(prop.name, prop.at) for prop in layout.props(core_rulebook())] == [("Crate 2", (2, 1))]
    assert layout.lineup([Starter("sora", 1), Starter("gorou", 2)]) == {"sora": (1, 0), "gorou": (3, 0)}
    assert Layout.from_json(layout.to_json()) == layout
