"""The move lists and villains that come with the game."""

from statistics import mean

import pytest
from pydantic import ValidationError

from characters.rules import make_sheet, review
from characters.rules.ready import build_of, quick_starts, villains
from combat.npcs import NpcMoveList, at_level, copies, move_lists
from tests.characters.rules.fighters import rules
from tests.combat.roster.sparring import BOOK, RULES, record

LONE = [each for each in move_lists().values() if not each.squad]
SQUADS = [each for each in move_lists().values() if each.squad]


def test_a_lone_npc_has_the_health_and_ap_of_its_level():
    assert len(LONE) == 5
    for each in LONE:
        entrants = [each.npc(level).entrant("foe", RULES) for level in range(6)]
        assert [entrant.sheet.health.total for entrant in entrants] == [20, 30, 40, 50, 60, 70]
        assert [entrant.allotment for entrant in entrants] == [3, 4, 4, 5, 6, 7]
        assert [sum(move.super for move in each.npc(level).moves) for level in (0, 1)] == [0, 1]


def test_a_squad_is_tougher_and_can_attack_each_of_six_heroes():
    assert len(SQUADS) == 4
    for each in SQUADS:
        squad = each.npc(1).entrant("squad", RULES, players=6)
        cheapest = min(move.ap for move in each.moves if move.kind == "attack")
        assert (squad.sheet.health.total, squad.allotment // cheapest) == (40, 6)


def test_going_up_a_level_and_back_changes_nothing():
    for each in move_lists().values():
        assert at_level(each.npc(1), 5) == each.npc(5)
        assert each.npc(5).moves[0].av > each.npc(1).moves[0].av > each.npc(0).moves[0].av
        assert at_level(each.npc(5), 1) == each.npc(1)


def test_a_move_list_that_a_fight_could_not_play_does_not_load():
    data = LONE[0].model_dump()
    data["moves"][0]["effects"] = {"block": 1}
    with pytest.raises(ValidationError, match=r"Ham Fist: .* does not work on it"):
        NpcMoveList.model_validate(data)


def test_copies_are_numbered_on_from_those_in_the_fight():
    ninja = move_lists()["ninja"].npc(1)
    assert [each.name for each in copies(ninja, 1, RULES)] == ["Ninja"]
    first = [(each.key, each.name) for each in copies(ninja, 2, RULES)]
    assert first == [("ninja-1", "Ninja 1"), ("ninja-2", "Ninja 2")]
    assert [(each.key, each.name) for each in copies(ninja, 1, RULES, beside=first)] == [("ninja-3", "Ninja 3")]
    assert [each.key for each in copies(ninja.model_copy(update={"name": "竜/"}), 2, RULES)] == ["npc-1", "npc-2"]


def test_a_lone_npc_is_a_fair_fight_and_a_squad_is_a_nuisance():
    won, lost, _ = map(mean, zip(*(record(each, 1, 10) for each in LONE), strict=True))
    assert 0.55 < won < 0.9
    assert lost > 0.4
    won, lost, _ = map(mean, zip(*(record(each, 1, 5) for each in SQUADS), strict=True))
    assert won == 1
    assert 0.02 < lost < 0.2


@pytest.mark.parametrize(
    ("options", "levels"),
    [({}, [0, 1, 5]), ({"no_ki": True}, [1]), ({"groove": "soul"}, [3]), ({"groove": "basic"}, [2])],
)
def test_every_villain_is_legal_and_complete(options, levels):
    rulebook = rules(**options)
    for villain in villains():
        for level in levels:
            build = build_of(villain, rulebook, level)
            verdict = review(build, rulebook)
            assert (verdict.problems, verdict.reminders) == ((), ()), (villain.id, level)
            assert build.profile.win_quote


def test_the_seven_villains_fight_unlike_each_other_and_the_quick_starts():
    def specials(start):
        moves = make_sheet(build_of(start, BOOK, 1), BOOK).moves.values()
        return frozenset(move.id for move in moves if move.tier == "special")

    assert len(set(map(specials, villains())) - set(map(specials, quick_starts(BOOK)))) == 7
