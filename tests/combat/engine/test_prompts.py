"""Who is asked what, and how few taps it takes."""

from collections import Counter
from dataclasses import replace

import pytest

from campaigns.rulebook import Formula, MoveEffect
from combat import engine
from combat.engine import Orders, Refused, SetOrders, Stale
from combat.engine.dice import derive
from combat.engine.gm_actions import SetCondition

from .dojo import RULEBOOK, Table
from .scenarios import combo

EASY = {"orders": Orders()}


def test_six_initiative_rolls_made_at_once_all_count():
    table = Table(rolled=False, cy={}, di={}, ed={}, flo={})
    for tap in [table.offered(key)["initiative"].action for key in table.waiting]:
        table.apply(tap)
    assert len(table.state.order) == 6


def test_a_double_tap_attacks_once_even_when_the_turn_has_come_straight_back():
    table = Table(bo={"orders": Orders(defense="take")})
    tap = table.offered("ann")["attack:punch"].action
    assert table.apply(tap).waiting == {"ann": "turn"}
    with pytest.raises(Stale):
        table.apply(tap)


def test_an_answer_to_one_hit_does_not_answer_the_next():
    table = Table(ann={"moves": [combo("combo", 3, "punch", "kick")], **EASY}).do("ann", "attack:combo")
    tap = table.offered("bo")["take"].action
    assert table.apply(tap).waiting == {"bo": "answer"}
    with pytest.raises(Stale):
        table.apply(tap)


def test_undo_restores_a_knock_out_and_the_same_dice_fall_again():
    table = Table(ann={"destiny": 3}, bo={"health": 1, "orders": Orders(defense="take")})
    before, old_tap = table.state, table.offered("ann")["attack:punch"].act(dig=2)
    after, events = engine.apply(before, old_tap)
    assert after.over

    table.state = engine.restore(before, after)
    assert table.state.fighters == before.fighters
    assert engine.prompt_id(table.state, "ann") > engine.prompt_id(after, "ann")
    with pytest.raises(Stale):
        table.apply(old_tap)
    assert engine.apply(table.state, table.offered("ann")["attack:punch"].act(dig=2))[1] == events


def test_one_fighters_dice_do_not_depend_on_anothers():
    def dodge(table):
        return table.do("ann", "attack:punch").do("bo", "defend:dodge").told("defends")[0]["roll"]

    assert dodge(Table()) == dodge(Table().do("ann", "use:taunt").do("bo", "roll"))


def test_derived_dice_are_fair_and_never_change():
    faces = Counter(derive("seed", "ann", "attack", count, 10) for count in range(20_000))
    assert sorted(faces) == list(range(1, 11))
    assert sum((count - 2000) ** 2 / 2000 for count in faces.values()) < 27.9  # chi-squared, at one in a thousand
    assert [derive("seed", "ann", "attack", count, 10) for count in range(5)] == [3, 8, 5, 6, 9]


def test_the_log_says_whose_dice_were_typed():
    log = Table().do("ann", "attack:punch", 7).do("bo", "defend:dodge").log()
    assert "16 = Finesse 4 + Punch 4 + base 1 + typed 7" in log
    assert "Evade 4 + rolled" in log


@pytest.mark.parametrize(("destiny", "waiting"), [(1, {"ann": "turn"}), (2, {"bo": "react"})])
def test_only_a_loser_who_could_turn_it_is_asked_to_dig(destiny, waiting):
    table = Table(ann={"destiny": 5}, bo={"destiny": destiny}).do("ann", "attack:punch", 5).do("bo", "defend:dodge", 3)
    assert table.waiting == waiting


def test_digging_suggests_the_least_that_turns_it_and_tells_the_ledger():
    table = Table().do("ann", "attack:punch", 5)
    table.state = engine.with_destiny(table.state, {"bo": 5})
    assert table.do("bo", "defend:dodge", 3).offered("bo")["dig"].amount.default == 2
    assert table.do("bo", "dig").bo.health == 36
    assert [(row.fighter, row.amount) for row in engine.destiny_spent(table.events)] == [("bo", 2)]


def test_an_abort_is_offered_only_once_the_counter_is_winning():
    table = Table(bo={"destiny": 5}).do("ann", "attack:punch", 5).do("bo", "counter:punch", 6)
    assert table.waiting == {"bo": "react"}
    assert table.do("bo", "dig").offered("ann")["abort:dodge"].legal


def test_a_breakfall_is_never_skipped_and_never_asked_without_the_ap():
    def thrown(ap):
        return Table(bo={"moves": ["breakfall"], "ap": ap}).do("ann", "attack:throw").do("bo", "take").waiting

    assert [thrown(0), thrown(-3)] == [{"bo": "breakfall"}, {"ann": "turn"}]


def test_an_attack_that_can_only_be_taken_is():
    table = Table(bo={"ap": -3}).apply(SetCondition(on="bo", condition="frozen"))
    assert (table.do("ann", "attack:punch").bo.health, table.waiting) == (30, {"ann": "turn"})


def test_a_spent_turn_ends_by_itself_unless_a_second_wind_is_possible():
    def after_a_throw(**ann):
        return Table(ann={"ap": 0, **EASY, **ann}, bo={"ap": 0}).do("ann", "attack:throw").do("bo", "take").state.turn

    assert [after_a_throw(destiny=1), after_a_throw(destiny=1, health=9)] == ["bo", "ann"]


def test_a_player_with_their_own_dice_is_asked_for_each_roll():
    table = Table(ann={"moves": [combo("combo", 3, "hurl", "kick"), "hurl"]}).do("ann", "attack:combo").do("bo", "take")
    assert table.waiting == {"ann": "next-hit"}
    assert table.do("ann", "next-hit").do("bo", "take").waiting == {"bo": "recover"}


def test_standing_orders_cover_a_whole_combo_and_leave_no_trace():
    table = Table(ann={"moves": [combo("combo", 4, "punch", "throw")], **EASY}, bo={"destiny": 9, "block": 9})
    table.apply(SetOrders(on="bo", orders=Orders(defense="best", ask_to_dig=False))).do("ann", "attack:combo")
    assert ([told["move"] for told in table.told("defends")], table.waiting) == (["Block", "Dodge"], {"ann": "turn"})
    assert "orders" not in table.log(engine.Viewer(fighters=frozenset({"ann"})))


def test_an_ordered_defence_that_cannot_work_leaves_the_question():
    assert Table(bo={"orders": Orders(defense="block")}).do("ann", "attack:throw").waiting == {"bo": "answer"}


def test_an_attack_taken_back_returns_its_cost_and_keeps_its_die():
    table = Table(ann={"destiny": 2}).do("ann", "attack:throw", 2, dig=1).do("ann", "take-back")
    assert (table.ann.ap, table.ann.destiny, table.waiting) == (6, 2, {"ann": "turn"})
    table.refuses("does not roll that die", "ann", "attack:kick", 10)
    assert table.do("ann", "attack:kick").state.exchange.attack.roll.total == 10
    assert "take-back" not in table.do("bo", "use:defense-reset").offered("ann")


class TestChoices:
    def test_a_move_that_cannot_be_used_says_why(self):
        table = Table(ann={"moves": ["rapid-strikes"], "ap": 0}, bo={"ap": 0})
        assert table.offered("ann")["attack:rapid-strikes"].reason == "needs 4 AP, you have 3"
        table.refuses("Rapid Strikes: needs 4 AP, you have 3.", "ann", "attack:rapid-strikes")
        table.refuses("waiting for Ann to take their turn", "bo", "attack:punch")

    def test_add_ons_show_their_numbers_without_multiplying_the_buttons(self):
        table = Table(cy={}, di={})
        heavy = table.offered("ann")["attack:kick"].add_ons[0]
        assert (heavy.summary, heavy.cost.ap, heavy.av.total) == ("+1 AP, −1 AV, +3 damage, −1 Move", 3, 7)
        assert table.choice("ann", "attack:kick", add=("heavy-strike", "move-boost")).cost.ap == 4
        assert sum(choice.group == "attack" for choice in table.offered("ann").values()) == 3

    def test_the_last_target_is_remembered(self):
        table = Table(cy={}).do("ann", "attack:punch", on="cy").do("cy", "take")
        assert table.do("ann", "attack:kick").waiting == {"cy": "answer"}

    @pytest.mark.parametrize(
        "fields",
        [
            {"dice": {"roll": 11}},
            {"dice": {"roll": 0}},
            {"dice": {"check": 5}},
            {"dig": -1},
            {"amount": 10**30},
            {"on": "ann"},
            {"on": "\0"},
            {"to": (1, 1)},
            {"add": ("heavy-strike", "heavy-strike")},
            {"add": ("partial-counter",)},
            {"use": None},
            {"by": "nobody"},
        ],
    )
    def test_what_a_choice_does_not_offer_is_refused(self, fields):
        table = Table()
        with pytest.raises(Refused):
            table.apply(table.offered("ann")["attack:kick"].act(**fields))

    def test_homebrew_that_cannot_be_played_says_so(self):
        odd = RULEBOOK.maneuvers["kick"].model_copy(update={"effects": {MoveEffect.REFLECTS: Formula.parse(1)}})
        table = Table(rulebook=replace(RULEBOOK, maneuvers={**RULEBOOK.maneuvers, "kick": odd}))
        assert "cannot play this move" in table.offered("ann")["attack:kick"].reason
        table.refuses("cannot play this move", "ann", "attack:kick")

    def test_everything_in_the_catalogue_can_be_played(self):
        plain = [id for id, move in RULEBOOK.maneuvers.items() if move.kind not in ("combo", "enhanced")]
        assert Table(ann={"moves": plain}).state.kit("ann").unplayable == {}
