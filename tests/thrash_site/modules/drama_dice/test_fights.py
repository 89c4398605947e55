"""Ann and Bo are the plain fighters of tests/combat/engine/dojo.py: Health 36, Ki 24, Punch 9 for 6, Kick 8 for 7."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from characters.rules import make_sheet
from combat import engine
from combat.engine import SPECTATOR, Action, Entrant, Npc, Rules
from combat.engine import gm_actions as gm
from combat.engine.bots import Bot, decide
from combat.engine.odds import odds
from combat.engine.script import export, play, read_script
from tests.combat.engine.dojo import PATIENT, RULEBOOK, Scene, Table, build, setup

DRAMA = RULEBOOK.with_modules(["drama-dice"])
KICK = {"drama-dice": {"power_moves": ["kick"]}}
THUG = Npc(name="Thug", moves=[{"name": "Pipe", "ap": 2, "av": 8, "damage": 5}])


def holding(dice, **fields):
    """They have this many once the first round has given its die."""
    return {"modules": {"drama-dice": {"drama": dice - 1}}, **fields}


def star(dice, *, rank=3, versatile=False, **fields):
    """Ann, whose Kick is a power move."""
    traits = [*[{"id": "power-move", "ranks": rank}] * bool(rank), *[{"id": "versatile"}] * versatile]
    ann = build("Ann").replace(traits=traits, module_data=KICK)
    return Entrant("ann", make_sheet(ann, DRAMA), ap=3, orders=PATIENT, **holding(dice, **fields))


def dice(scene, key):
    return scene.state.fighters[key].modules["drama-dice"].drama


def test_everyone_gains_a_die_as_each_round_starts_and_loses_them_at_the_end():
    scene = Scene(DRAMA).next_round().next_round()
    assert (dice(scene, "ann"), dice(scene, "bo")) == (3, 3)

    scene.do("bo", do="surrender")

    assert (dice(scene, "ann"), dice(scene, "bo")) == (0, 0)


def test_losing_health_gives_a_die_and_a_dodge_does_not():
    scene = Scene(DRAMA).do("ann", "punch", 1).do("bo", "dodge", 10)
    assert dice(scene, "bo") == 1

    scene.do("ann", "punch", 1).do("bo", "block", 10)
    assert (scene.bo.health, dice(scene, "bo")) == (35, 2)

    scene.do("ann", "punch", 1).take()
    assert dice(scene, "bo") == 3


def test_the_gm_may_set_a_least_amount():
    scene = Scene(RULEBOOK.with_modules(["drama-dice"], {"drama-dice": {"least_damage": 7}}))

    assert dice(scene.do("ann", "punch", 5).take(), "bo") == 1
    assert dice(scene.do("ann", "kick", 5).take(), "bo") == 2


def test_a_combo_is_one_attack():
    scene = Scene(DRAMA, ann={"moves": [{"id": "combo", "ap": 3, "parts": ["punch", "punch"]}]})

    scene.do("ann", "combo", 5).take().next_hit(5).take()

    assert (len(scene.told("hit")), dice(scene, "bo")) == (2, 2)


@pytest.mark.parametrize(
    ("design", "condition"),
    [({"knock-down": 1}, "knock-down"), ({"knock-back": 2}, "knock-back"), ({"hold": 1}, "hold")],
)
def test_a_condition_gives_one_more_die_however_many_there_are(design, condition):
    scene = Scene(DRAMA, ann=star(1, versatile=True))

    scene.do("ann", "versatile-punch", 9, spend=design).take()

    assert dice(scene, "bo") == 3
    assert f"from the {condition}" in scene.log()


def test_a_freeze_gives_a_die_even_with_no_damage():
    scene = Scene(DRAMA, ann={"moves": [{"id": "ki-blast", "upgrades": ["freeze"]}]})
    scene.gm(gm.AddModifier(on="ann", name="Feeble", damage=-99))

    scene.do("ann", "ki-blast", 5).take()

    assert (scene.bo.health, dice(scene, "bo")) == (36, 2)


def test_a_charge_costs_two_ap_a_die():
    scene = Scene(DRAMA).do("ann", do="charge", amount=2).do("ann", do="charge")

    assert (scene.ann.ap, dice(scene, "ann")) == (0, 4)
    scene.refuses("needs 2 AP, you have 0", "ann", do="charge")


def test_a_die_can_be_bought_in_the_face_of_an_attack_and_used_against_it():
    scene = Scene(DRAMA).do("ann", "punch", 5).do("bo", do="buy-die")
    assert (scene.bo.ki, dice(scene, "bo")) == (19, 2)

    scene.do("bo", "dodge", 3, extra=(3, 1), spend={"drama-roll": 2})

    assert (scene.bo.health, dice(scene, "bo")) == (36, 0)


def test_four_four_and_seven_give_eight():
    scene = Scene(DRAMA, ann=holding(2)).do("ann", "punch", 4, extra=(4, 7), spend={"drama-roll": 2})

    assert (scene.total, dice(scene, "ann")) == (9 + 8, 0)
    assert "typed 4, 4, 7 for 8" in scene.log()
    (throw,) = engine.view(scene.state, SPECTATOR).scenes["drama-dice"]
    assert throw.faces == ((4, True), (4, True), (7, False))


def test_a_hidden_total_hides_the_dice_too():
    scene = Scene(DRAMA, ann=holding(2), rules={"hidden_totals": True})

    scene.do("ann", "punch", 4, extra=(4, 7), spend={"drama-roll": 2})

    assert engine.view(scene.state, engine.Viewer(fighters=frozenset({"bo"}))).scenes["drama-dice"] == []


def test_one_die_takes_five_off_a_ki_cost_and_no_more_than_it_all():
    scene = Scene(DRAMA, ann=holding(3, moves=["ki-blast"]))
    scene.refuses("choose from 0 to 1", "ann", "ki-blast", 5, spend={"drama-ki": 2})

    scene.do("ann", "ki-blast", 5, spend={"drama-ki": 1})

    assert (scene.ann.ki, dice(scene, "ann")) == (24, 2)


def test_a_fighter_who_is_short_of_ki_is_offered_the_move_for_a_die():
    scene = Scene(DRAMA, ann={"moves": ["ki-blast"], "ki": 2})

    assert str(scene.offered("ann")["attack:ki-blast"].cost) == "3 AP, 1 Drama Die"
    scene.do("ann", "ki-blast", 5).take()
    assert scene.offered("ann")["attack:ki-blast"].reason == "needs 5 Ki, you have 2"


def test_at_rank_three_with_five_dice_three_give_six_damage_and_two_pay_the_ten_ki():
    scene = Scene(DRAMA, ann=star(5))
    assert str(scene.choice("ann", "attack:kick", spend={"drama-power": 3}).cost) == "2 AP, 10 Ki, 3 Drama Dice"
    scene.refuses("choose from 0 to 3", "ann", "kick", 5, spend={"drama-power": 4})
    scene.refuses("cannot put “drama-power”", "ann", "punch", 5, spend={"drama-power": 1})
    too_many = {"drama-power": 3, "drama-ki": 2, "drama-roll": 1}
    scene.refuses("needs 6 Drama Dice, you have 5", "ann", "kick", 5, extra=(1,), spend=too_many)

    scene.do("ann", "kick", 5, spend={"drama-power": 3, "drama-ki": 2}).take()

    assert (scene.bo.health, scene.ann.ki, dice(scene, "ann")) == (36 - 7 - 6, 24, 0)


def test_an_attack_with_dice_in_it_cannot_be_taken_back():
    scene = Scene(DRAMA).do("ann", "punch", 1, extra=(2,), spend={"drama-roll": 1})

    assert "take-back" not in scene.offered("ann")


def test_a_versatile_attack_is_designed_by_the_table_and_can_be_a_power_move():
    scene = Scene(DRAMA, ann=star(2, versatile=True))
    design = {"accurate": 1, "powerful": 1, "fast": 2}
    scene.refuses("comes to 4 points, and a special may have 3", "ann", "versatile-ki", 5, spend=design)
    scene.refuses("Weak does not go with Powerful", "ann", "versatile-ki", 5, spend=design | {"weak": 1})

    scene.do("ann", "versatile-ki", 5, text="Comet", spend=design | {"ki-cost": 1, "drama-power": 2})

    assert (scene.total, scene.ann.ap, scene.ann.ki) == (8 + 2 + 5, 6 - 2, 24 - 5 - 10)
    assert scene.take().bo.health == 36 - (6 + 4 + 4)
    assert "Ann makes up “Comet”: Accurate, Powerful, Fast × 2, Ki cost." in scene.log()


def test_a_versatile_counter_can_be_made_for_the_attack_that_it_meets():
    scene = Scene(DRAMA, ann=star(1, versatile=True)).end_turn().do("bo", "punch", 5)

    makeshift, made = (scene.choice("ann", "counter:versatile-kick", spend={"counter": n}) for n in (0, 1))

    assert [(each.av.total, each.cost.ap) for each in (makeshift, made)] == [(6, 5), (8, 4)]


def test_a_versatile_attack_starts_as_fast_as_it_has_to_be():
    scene = Scene(DRAMA, ann=star(1, versatile=True)).gm(gm.SetValue(on="ann", value="ap", to=3))

    assert scene.offered("ann")["attack:versatile-kick"].cost.ap == 3
    assert scene.choice("ann", "attack:versatile-kick", spend={"fast": 0}).reason == "needs 4 AP, you have 3"


def gang(**master):
    thug = THUG.entrant("thug", Rules.of(DRAMA), side="gang", orders=PATIENT)
    return Scene(DRAMA, bo=holding(3, side="gang", **master), thug=thug)


def test_a_minion_gains_nothing_and_spends_its_masters_dice():
    scene = gang(npc=True).do("ann", "punch", 5, on="thug").take("thug").end_turn().end_turn()
    assert dice(scene, "thug") == 0
    assert "charge" not in scene.offered("thug")

    scene.do("thug", "pipe", 6, extra=(6,), spend={"drama-roll": 1})

    assert (scene.total, dice(scene, "bo")) == (20, 2)
    assert "Thug spends 1 Drama Die on the roll, thanks to Bo." in scene.log()


def test_a_players_summons_uses_their_dice_only_once_the_gm_says_so():
    scene = gang().end_turn().end_turn()
    assert not scene.choice("thug", "attack:pipe").spends

    scene.gm(gm.ModuleRuling(module="drama-dice", do="serve:bo", on="thug"))
    assert scene.choice("thug", "attack:pipe").spends[0].most == 3

    scene.gm(gm.SetValue(on="bo", value="health", to=0))
    assert not scene.choice("thug", "attack:pipe").spends


def test_a_full_fighter_who_is_a_summons_can_only_buy_dice():
    summons = {"side": "ann", "modules": {"drama-dice": {"master": "ann"}}}
    scene = Scene(DRAMA, cat=summons).do("cat", do="buy-die").next_round()

    assert (dice(scene, "cat"), scene.cat.ki) == (1, 19)


def test_the_odds_count_matching_dice_exactly():
    scene = Scene(DRAMA, bo=holding(2)).do("ann", "punch", 10)
    scores = Counter(max(face * faces.count(face) for face in faces) for faces in product(range(1, 11), repeat=3))

    found = odds(scene.state, Action("bo", "defend", "dodge", spend={"drama-roll": 2}))

    assert found.chance == Fraction(sum(ways for score, ways in scores.items() if 8 + score >= 19), 1000)


def test_a_bot_unloads_its_dice_into_a_power_move():
    scene = Scene(DRAMA, ann=star(5))

    advised = engine.advised(scene.state, "ann", Action("ann", "attack", "kick"))

    assert advised.spend == {"drama-power": 3}


def test_bots_spend_dice_in_a_whole_fight():
    state, events = engine.start(setup(DRAMA, ann=star(1, versatile=True)))
    while not state.over:
        state, more = engine.apply(state, decide(state, engine.prompts(state)[0].fighter, Bot(), "seed"))
        events += more

    assert {event.data["who"] for event in events if event.kind == "drama-dice:spends"} == {"ann", "bo"}


def test_an_undo_gives_the_dice_back_and_they_fall_the_same_way():
    table = Table(rulebook=DRAMA, ann=holding(3))
    before = table.state
    first = table.do("ann", "attack:punch", spend={"drama-roll": 3}).state.exchange.attack.roll

    table.state = engine.restore(before, table.state)

    assert dice(table, "ann") == 3
    assert table.do("ann", "attack:punch", spend={"drama-roll": 1}).state.exchange.attack.roll.dice == first.dice[:2]


def test_a_script_names_the_module_and_an_export_does_too():
    ann = build("Ann").replace(traits=[{"id": "power-move", "ranks": 3}], module_data=KICK)
    script = read_script(
        {
            "format": "thrash-fight/1",
            "modules": ["drama-dice"],
            "fighters": {"ann": ann.as_json(), "bo": build("Bo").as_json()},
            "steps": [
                {"initiative": {"ann": 6, "bo": 1}},
                {"gm": "gauge", "on": "ann", "gauge": "drama", "to": 5},
                {"by": "ann", "use": "kick", "roll": 4, "extra": [4, 7], "spend": {"drama-power": 3, "drama-roll": 2}},
                {"by": "bo", "do": "take"},
            ],
        }
    )

    result = play(script).to_json()

    assert "refused" not in result
    assert [(it["health"], it["ki"], it["gauges"]) for it in result["fighters"].values()] == [
        (36, 14, {"drama": 0}),
        (23, 24, {"drama": 2}),
    ]
    assert export(script.setup, [])["modules"] == ["drama-dice"]
