"""What the quick pace and the newer standing orders do unasked, and what they must still ask."""

from dataclasses import replace

import pytest

from combat import engine
from combat.engine import Orders, SetOrders
from combat.engine.gm_actions import CallOff, Hide, SetCondition, SetValue

from .dojo import CORRIDOR, Table

QUICK = Orders(quick=True)
TAKES_IT = {"orders": Orders(defense="take", end_spent_turn=False)}


def ann_with(ap, orders=QUICK, *, floor=None, **ann):
    """It was her turn, with 6 AP, until she was left with these."""
    table = Table(floor=floor, ann=ann).apply(SetOrders(on="ann", orders=orders))
    return table.apply(SetValue(on="ann", value="ap", to=ap))


def test_initiative_rolls_itself_with_app_dice_and_waits_for_real_ones():
    table = Table(rolled=False, ann={"orders": QUICK}, bo={"orders": replace(QUICK, own_dice=True)})
    assert table.waiting == {"bo": "initiative"}


def test_initiative_waits_for_an_intercept_to_be_called():
    table = Table(rolled=False, ann={"orders": QUICK, "moves": ["intercept-counter"]}, bo={"orders": QUICK})
    assert table.waiting == {"ann": "initiative"}
    assert table.do("ann", "call:standing").state.round == 1


def test_a_taunt_a_jump_and_a_defense_reset_do_not_keep_a_turn_open():
    assert ann_with(1, Orders()).state.turn == "ann"
    assert ann_with(1).state.turn == "bo"
    table = ann_with(6).apply(SetValue(on="ann", value="defenses", to=2))
    assert table.apply(SetValue(on="ann", value="ap", to=1)).state.turn == "bo"


@pytest.mark.parametrize(
    "arrangement",
    [{"floor": CORRIDOR}, {"moves": ["super-charge"]}, {"destiny": 1, "health": 5}],
    ids=["moving on a map", "building Super", "a second wind when badly hurt"],
)
def test_something_useful_keeps_it_open(arrangement):
    assert ann_with(1, **arrangement).state.turn == "ann"


def test_a_scratch_is_no_reason_to_wait_for_a_second_wind():
    assert ann_with(0, destiny=5, health=20).state.turn == "bo"


def test_silencing_destiny_still_shows_the_badly_hurt_the_start_of_their_turn():
    hurt, silenced = {"destiny": 5, "health": 1}, replace(QUICK, ask_to_dig=False)
    assert ann_with(1, silenced, **hurt).state.turn == "ann"
    assert ann_with(2, silenced, **hurt).do("ann", "attack:punch", 1).do("bo", "take").state.turn == "bo"
    assert ann_with(2, QUICK, **hurt).do("ann", "attack:punch", 1).do("bo", "take").state.turn == "ann"


def test_with_every_foe_hidden_a_turn_stays_open():
    assert ann_with(6).apply(Hide(on="bo")).state.turn == "ann"


def test_and_end_my_turn_waits_for_the_answer_and_keeps_the_spare_ap():
    table = Table().do("ann", "attack:punch", 5, then_end=True)
    assert table.waiting == {"bo": "answer"}
    spare = table.ann.ap
    assert table.do("bo", "take").waiting == {"bo": "turn"}
    assert table.ann.ap == spare > 1


def test_it_is_remembered_but_ends_no_later_turn_by_itself():
    table = Table(bo=TAKES_IT).do("ann", "attack:punch", 5, then_end=True).do("bo", "end-turn")
    table.do("ann", "initiative", 6).do("bo", "initiative", 1).apply(SetValue(on="bo", value="ap", to=0))
    if table.state.turn == "bo":
        table.do("bo", "end-turn")
    assert (table.waiting, table.ann.orders.end_after_attack) == ({"ann": "turn"}, True)
    table.do("ann", "attack:punch", 5)
    assert (table.waiting, table.ann.orders.end_after_attack) == ({"ann": "turn"}, False)


def test_an_attack_that_is_taken_back_or_called_off_ends_no_turn():
    assert Table().do("ann", "attack:punch", then_end=True).do("ann", "take-back").waiting == {"ann": "turn"}
    assert Table().do("ann", "attack:punch", then_end=True).apply(CallOff()).waiting == {"ann": "turn"}


def test_an_attacker_who_is_floored_may_stand_before_the_turn_ends():
    table = Table().do("ann", "attack:punch", 5, then_end=True).apply(SetCondition(on="ann", condition="prone"))
    assert table.do("bo", "take").waiting == {"ann": "turn"}
    assert table.do("ann", "stand").waiting == {"bo": "turn"}


def test_the_order_to_stand_leaves_the_badly_hurt_their_second_wind():
    down, stands = SetCondition(on="ann", condition="prone"), Orders(stand_up=True)
    assert not ann_with(6, stands, destiny=1).apply(down).ann.prone
    assert ann_with(6, stands, destiny=1, health=2).apply(down).ann.prone


@pytest.mark.parametrize(("ap", "waiting"), [(6, {"bo": "answer"}), (0, {"ann": "turn"})])
def test_best_or_ask_asks_only_while_a_counter_is_possible(ap, waiting):
    table = Table(bo={"orders": Orders(defense="best-or-ask")}).apply(SetValue(on="bo", value="ap", to=ap))
    assert table.do("ann", "attack:punch", 5).waiting == waiting


def test_skipping_aborts_still_asks_about_digging_deep():
    def countered(**ann):
        table = Table(ann={"orders": Orders(skip_aborts=True), **ann})
        return table.do("ann", "attack:punch", 3).do("bo", "counter:punch", 9)

    assert countered().waiting == {"ann": "turn"}
    assert countered(destiny=5).waiting == {"ann": "react"}


def test_orders_stored_before_these_existed_ask_as_they_did():
    stored = {"format": "thrash-fight-action/1", "gm": "orders", "on": "ann", "orders": {"ask_to_react": False}}
    orders = engine.action_from_json(stored).orders
    assert (orders.quick, orders.asks_to_abort, orders.stand_up) == (False, False, False)
