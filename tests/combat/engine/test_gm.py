"""The GM's last word, and the GM's secrets."""

import pytest

from combat import engine
from combat.engine import GM, SPECTATOR, Meter, Refused, Viewer
from combat.engine import gm_actions as gm

from .dojo import CORRIDOR, Table

ANN = Viewer(fighters=frozenset({"ann"}))
BO = Viewer(fighters=frozenset({"bo"}))


def everything_for_ann(table):
    events = [seen for event in table.events if (seen := event.seen_by(ANN))]
    return repr((engine.view(table.state, ANN), engine.choices(table.state, "ann"), events, table.log(ANN)))


def test_a_hidden_fighter_changes_nothing_that_a_player_gets():
    def played(**boss):
        table = Table(floor=CORRIDOR, ann={"at": (0, 0), "ap": 6}, bo={"at": (9, 0)}, **boss)
        if boss:
            table.apply(gm.SetValue(on="boss", value="health", to=7)).apply(gm.Place(on="boss", at=(2, 0)))
        return everything_for_ann(table.do("ann", "use:dash"))

    assert played(boss={"hidden": True, "at": (3, 0)}) == played()


def test_a_hidden_fighters_turn_is_the_gms_and_attacking_reveals_them():
    table = Table(boss={"hidden": True}).do("ann", "end-turn").do("bo", "end-turn")
    assert (engine.view(table.state, ANN).prompts, engine.view(table.state, GM).turn) == ((), "boss")
    table.refuses("waiting for the GM", "ann", "attack:punch")
    assert "boss" not in everything_for_ann(table.do("boss", "use:dash")).lower()
    assert "Boss enters the fight!" in table.do("boss", "attack:punch", on="ann").log(ANN)


@pytest.mark.parametrize(("shown", "bar"), [("bar", Meter(10, 10)), ("none", None)])
def test_health_can_be_kept_from_the_players(shown, bar):
    table = Table(bo={"stamina": 100, "health_shown": shown}).do("ann", "attack:punch").do("bo", "take")
    table.apply(gm.SetValue(on="bo", value="health", to=599))
    assert engine.view(table.state, ANN).fighter("bo").health_bar == bar
    assert not any(number in everything_for_ann(table) for number in ("612", "606", "599"))
    assert "606 Health left" in table.log(GM)


def test_destiny_orders_and_calls_are_their_owners():
    table = Table(bo={"moves": ["intercept-counter"], "destiny": 3}).do("bo", "call:aerial")
    assert engine.view(table.state, BO).fighter("bo").secrets.call == "aerial"
    assert engine.view(table.state, ANN).fighter("bo").secrets is None
    assert ("calls aerial" in table.log(BO), "calls" in table.log(ANN)) == (True, False)


def test_a_hidden_total_and_its_ten_show_only_after_the_answer():
    table = Table(rules={"hidden_totals": True}, ann={"foci": ["cool"]}).do("ann", "attack:punch", 10)
    totals = [engine.view(table.state, viewer).exchange.roll for viewer in (BO, SPECTATOR, ANN)]
    assert [roll and roll.total for roll in totals] == [None, None, 19]
    assert ("19" in table.log(BO), table.ann.super) == (False, 0)
    assert ("19" in table.do("bo", "take").log(BO), table.ann.super) == (True, 1)


def test_setting_health_knocks_out_and_revives():
    table = Table(cy={}).do("ann", "attack:punch", on="bo").apply(gm.SetValue(on="bo", value="health", to=0))
    assert (table.bo.out, table.waiting) == (True, {"ann": "turn"})
    assert not table.apply(gm.SetValue(on="bo", value="health", to=5)).bo.out
    assert "The GM sets Bo's Health from 0 to 5." in table.log(ANN)


def test_a_modifier_shows_in_the_sum_and_a_condition_in_the_reason():
    table = Table().apply(gm.AddModifier(on="ann", name="High ground", av=2, damage=1))
    kick = table.offered("ann")["attack:kick"]
    assert (kick.av.working, kick.damage.total) == ("Finesse 4 + Kick 4 + High ground 2", 8)
    table.apply(gm.AddModifier(on="ann", name="Netted", bars=("act",)))
    assert table.offered("ann")["attack:kick"].reason == "you cannot act: Netted"
    assert table.apply(gm.RemoveModifier(on="ann", name="Netted")).offered("ann")["attack:kick"].legal


def test_super_for_style_and_ap_for_improvising():
    table = Table().apply(gm.GrantSuper(on="ann", amount=3)).apply(gm.ChargeAP(on="ann", ap=4, reason="a chandelier"))
    assert (table.ann.super, table.ann.ap) == (3, 2)


def test_an_exchange_can_be_called_off():
    table = Table().do("ann", "attack:punch").apply(gm.CallOff())
    assert (table.waiting, table.ann.ap, table.bo.health) == ({"ann": "turn"}, 4, 36)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (gm.SetValue(on="ann", value="health", to=37), "from 0 to 36"),
        (gm.ChargeAP(on="ann", ap=5), "needs 5 AP, and Ann has 4"),
        (gm.Hide(on="bo"), "Finish the exchange"),
        (gm.Place(on="ann", at=(1, 1)), "no map"),
        (gm.GrantSuper(on="nobody"), "not in this fight"),
        (gm.EndFight(winner="green"), "no side"),
    ],
)
def test_the_gm_is_told_what_cannot_be_done(action, reason):
    with pytest.raises(Refused, match=reason):
        Table().do("ann", "attack:punch").apply(action)


def test_a_fight_in_which_nobody_can_act_still_pauses():
    idle = {"orders": engine.Orders(roll_initiative=True)}
    table = Table(ann=idle, bo=idle)
    for key in ("ann", "bo"):
        table.apply(gm.AddModifier(on=key, name="Asleep", bars=("act",)))
    assert list(table.waiting.values()) == ["turn"]
