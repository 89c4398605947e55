from itertools import islice, pairwise, product

import pytest

from combat.engine import Floor, Prop, Refused
from combat.engine.hexes import distance, neighbours, ray

from .dojo import CORRIDOR, RULEBOOK, Scene
from .scenarios import combo


def facing(gap, floor=CORRIDOR, objects=(), bo=(), **ann):
    return Scene(floor=floor, objects=objects, ann={"at": (5, 0), **ann}, bo={"at": (5 + gap, 0), **dict(bo)})


def crate(at=None):
    return Prop.of("crate", RULEBOOK.objects["crate"], at)


def test_neighbours_distances_and_lines_agree():
    hexes = list(product(range(5), range(5)))
    for start, goal in product(hexes, hexes):
        gap = distance(start, goal)
        line = [start, *islice(ray(start, goal), gap)]
        assert (gap == 1) == (goal in neighbours(start))
        assert line[-1] == goal
        assert all(distance(*pair) == 1 for pair in pairwise(line))


def test_picking_a_target_finds_the_shortest_way_round_a_wall():
    scene = facing(2, Floor(10, 3, frozenset({(6, 0)})), moves=["dash-punch"])
    assert scene.offered("ann")["attack:punch"].reason == "Bo is out of reach (the way is blocked)"
    assert scene.offered("ann")["attack:dash-punch"].targets[0].path == ((5, 1), (6, 1))
    assert scene.do("ann", "dash-punch", 5).told("moves")[0]["path"] == [[5, 1], [6, 1]]


def test_a_chosen_hex_must_be_in_reach_of_both():
    scene = facing(1, Floor(10, 3))
    scene.refuses("from that hex", "ann", "punch", 5, to=(4, 0))
    assert scene.do("ann", "punch", 5, to=(5, 1)).ann.at == (5, 1)


def test_a_wall_stops_a_blast():
    assert not facing(4, Floor(12, 1, frozenset({(7, 0)})), moves=["ki-blast"]).choice("ann", "attack:ki-blast").legal


def test_a_jump_clears_fighters_and_a_dash_does_not():
    offered = facing(1).offered("ann")
    assert ((8, 0) in offered["use:jump"].hexes, (8, 0) in offered["use:dash"].hexes) == (True, False)
    assert (6, 0) not in offered["use:jump"].hexes


def test_a_counter_must_reach():
    facing(4, moves=["ki-blast"]).do("ann", "ki-blast", 5).refuses("out of reach", "bo", "punch", 10, as_="counter")


def test_a_defender_moves_only_on_a_success_and_only_when_the_move_is_over():
    assert facing(1).do("ann", "punch", 5).do("bo", "dodge", 1, to=(8, 0)).bo.at == (6, 0)
    scene = facing(1, moves=[combo("combo", 3, "punch", "kick")]).do("ann", "combo", 5).do("bo", "dodge", 10, to=(8, 0))
    assert scene.bo.at == (6, 0)
    assert scene.next_hit(5).take().bo.at == (8, 0)


@pytest.mark.parametrize(
    ("stage", "at", "health"),
    [
        ({}, (10, 0), 26),
        ({"floor": Floor(20, 1, frozenset({(8, 0)}))}, (7, 0), 23),
        ({"floor": Floor(7, 1)}, (6, 0), 22),
        ({"objects": (crate((7, 0)),)}, (6, 0), 22),
    ],
)
def test_a_knock_back_goes_straight_until_something_stops_it(stage, at, health):
    scene = facing(1, moves=["blast-knuckle"], **stage).do("ann", "blast-knuckle", 5).take()
    assert (scene.bo.at, scene.bo.health) == (at, health)
    assert [prop.health for prop in scene.state.objects] == [12 - (4 - 2)] * len(stage.get("objects", ()))


def test_an_object_takes_each_hit_less_its_toughness_with_or_without_a_map():
    for scene in (Scene(objects=(crate(),)), facing(3, objects=(crate((4, 0)),))):
        assert scene.do("ann", "kick", 1, on="crate").state.objects[0].health == 7
        assert scene.do("ann", "kick", 1).do("ann", "kick", 1).state.objects == ()


def test_fighters_given_no_place_face_each_other_and_none_starts_in_a_wall():
    scene = Scene(floor=Floor(10, 5))
    assert distance(scene.ann.at, scene.bo.at) == 3
    with pytest.raises(Refused, match="is taken"):
        facing(1, Floor(10, 1, frozenset({(5, 0)})))
