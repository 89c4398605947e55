"""Ann, Bo and Cy are the plain fighters of tests/combat/engine/dojo.py: 4 in everything, so Grit 4, and Health 36.

Punch is 9 for 6, Kick 8 for 7, Block 9 and Dodge 8. So with Kick against Dodge, the dice alone give the Success Points.
"""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from combat import engine
from combat.engine import SPECTATOR, Action, Floor, Rules
from combat.engine import gm_actions as gm
from combat.engine.bots import Bot, Tally, decide, simulate
from combat.engine.odds import odds
from combat.engine.script import export, play, read_script
from tests.combat.engine.dojo import PATIENT, RULEBOOK, Scene, Table, build
from thrash_site.modules.cinematic.rules import trial
from thrash_site.modules.cinematic.rules.degrees import degree
from thrash_site.modules.cinematic.rules.opposition import tiers

ON = RULEBOOK.with_modules(["cinematic"])
RULES = Rules.of(ON)


def having(fire=1, side=None, **own):
    """They have this much Fire once the first round has given its own."""
    return {"modules": {"cinematic": {"fire": fire - 1, **own}}, "side": side}


def foe(tier, key="bo", **fields):
    return tiers()[tier].npc().entrant(key, RULES, **{"side": "foes", "name": key.title(), "orders": PATIENT, **fields})


def own(scene, key):
    return scene.state.fighters[key].modules["cinematic"]


def fire(**amounts):
    return {f"fire-{buy}": amount for buy, amount in amounts.items()}


def kick(scene, points, **fields):
    """Ann wins by this many, against Bo's first Dodge."""
    return scene.do("ann", "kick", max(1, 1 + points), **fields).do("bo", "dodge", max(1, 1 - points))


def rule(scene, on, do):
    return scene.gm(gm.ModuleRuling(module="cinematic", on=on, do=do))


def test_degrees_go_by_success_points():
    found = [degree(RULES, margin) for margin in (-8, -7, -1, 0, 1, 3, 4, 7, 8)]

    assert found == ["fumble", "failure", "failure", "tie", "basic", "basic", "special", "special", "exceptional"]


@pytest.mark.parametrize(
    ("points", "grit", "health"), [(-1, 4, 36), (0, 3, 36), (1, 3, 36), (3, 3, 36), (4, 2, 36), (7, 2, 36), (8, 4, 29)]
)
def test_grit_stands_in_front_of_health(points, grit, health):
    scene = kick(Scene(ON), points)

    assert (own(scene, "bo").grit, scene.bo.health) == (grit, health)


@pytest.mark.parametrize(
    ("ann", "use", "base"),
    [
        ({"strength": 7}, "kick", 1),
        ({"strength": 8}, "kick", 2),
        ({"moves": ["sword"]}, "sword", 2),
        ({"moves": ["sword"], **having(named_weapons=["sword"])}, "sword", 3),
        ({"moves": ["sword"], "strength": 8, **having(named_weapons=["sword"])}, "sword", 4),
        ({"moves": ["sword"], **having(named_weapons=["sword"])}, "kick", 1),
    ],
)
def test_weapons_and_strength_add_to_the_base(ann, use, base):
    scene = Scene(ON, ann=ann, bo=having(full_grit=20)).do("ann", use, 1)

    scene.do("bo", "dodge", scene.total - 8)

    assert own(scene, "bo").grit == 20 - base


def test_nothing_spills_over_and_chip_waits_until_the_grit_is_gone():
    scene = Scene(ON, bo=having(grit=1)).do("ann", "punch", 1).do("bo", "block", 10)
    assert (own(scene, "bo").grit, scene.bo.health) == (1, 36)

    scene.do("ann", "punch", 3).do("bo", "dodge", 1)
    assert (own(scene, "bo").grit, scene.bo.health) == (0, 36)
    assert "loses 1 Grit, the last of it" in scene.log()

    scene.do("ann", "punch", 1).do("bo", "block", 10)
    assert scene.bo.health == 35


def test_an_absorbed_blow_is_a_hit_that_floors_nobody():
    scene = Scene(ON, ann={"moves": ["power-throw"], "foci": ["attack"]}, bo={"foci": ["damage"]})

    scene.do("ann", "power-throw", 6).do("bo", "dodge", 1)

    assert (own(scene, "bo").grit, scene.bo.prone, scene.bo.super, scene.ann.super) == (2, False, 0, 1)


def test_only_players_gain_fire_and_it_is_gone_at_the_end():
    scene = Scene(ON, bo={"npc": True}).next_round().next_round()
    assert (own(scene, "ann").fire, own(scene, "bo").fire) == (3, 0)

    assert own(scene.do("bo", do="surrender"), "ann").fire == 0


def test_fire_buys_dice_aim_and_force_in_any_mix():
    scene = Scene(ON, ann=having(6))

    scene.do("ann", "kick", 2, extra=(5, 5), spend=fire(die=2, aim=1, force=2))
    assert (scene.total, own(scene, "ann").fire) == (8 + 2 + 5, 1)

    assert scene.take().bo.health == 36 - 7 - 2 * 3
    scene.refuses("needs 2 Fire, you have 1", "ann", "kick", 1, spend=fire(aim=1, force=1))


@pytest.mark.parametrize(("points", "lost"), [(0, 2), (1, 4), (4, 6), (8, 10)])
def test_the_multiplier_keeps_even_an_exceptional_hit_on_grit(points, lost):
    scene = kick(Scene(ON, ann=having(4), bo=having(full_grit=20)), points, spend=fire(multiplier=1, force=1))

    assert (own(scene, "bo").grit, scene.bo.health, own(scene, "ann").fire) == (20 - lost, 36, 0)


def test_in_a_combo_only_aim_outlasts_the_first_hit():
    combo = {"moves": [{"id": "combo", "ap": 3, "parts": ["kick", "kick"]}], **having(2)}
    scene = Scene(ON, ann=combo, bo=having(full_grit=20)).do("ann", "combo", 1, spend=fire(aim=1, force=1))
    first = scene.total

    scene.do("bo", "dodge", first - 8).next_hit(1)
    assert scene.total == first
    scene.do("bo", "dodge", first - 6)

    assert own(scene, "bo").grit == 20 - 2 - 1


@pytest.mark.parametrize(("roll", "out", "left"), [(1, 1, 0), (3, 3, 0), (6, 5, 1)])
def test_a_chain_takes_out_one_three_or_five_mooks(roll, out, left):
    crowd = {key: foe("mook", key) for key in ("bo", "m2", "m3", "m4", "m5", "m6")}
    scene = Scene(ON, ann=having(2), hench=foe("henchman", "hench"), **crowd)

    scene.do("ann", "kick", roll, on="bo", spend=fire(chain=1)).do("bo", "defend", 1)

    assert (sum(me.out for me in scene.state.fighters.values()), own(scene, "ann").fire) == (out, left)
    assert not scene.hench.out


def test_a_chain_must_start_on_a_mook():
    scene = Scene(ON, ann=having(2), bo=foe("villain"), m=foe("mook", "m"))

    scene.refuses("must start on a mook", "ann", "kick", 5, on="bo", spend=fire(chain=1))


def test_the_gm_gives_a_discount_and_allows_a_counter():
    scene = rule(Scene(ON, ann=having(2), bo=having(3)), "ann", "discount:multiplier")
    scene.do("ann", "kick", 1, spend=fire(multiplier=1))
    assert own(scene, "ann").fire == 0
    scene.refuses("cannot put", "bo", "kick", 5, as_="counter", spend=fire(force=2))

    rule(scene, "bo", "counter:force").do("bo", "kick", 5, as_="counter", spend=fire(force=2))

    assert (own(scene, "bo").fire, own(scene, "ann").grit) == (1, 1)


def test_what_a_discount_makes_free_is_taken_unasked():
    choice = Scene(ON, ann=having(discount="aim")).choice("ann", "attack:kick")

    assert (choice.av.total, str(choice.cost)) == (10, "2 AP")


def test_conviction_waits_for_the_gm_and_comes_once_unless_it_is_a_finale():
    scene = Scene(ON, ann=having(full_grit=7, grit=2)).do("ann", do="conviction")
    assert (own(scene, "ann").fire, scene.waiting) == (1, {"ann": "turn"})
    rule(scene, "ann", "refuse").do("ann", do="conviction")

    rule(scene, "ann", "agree")
    assert (own(scene, "ann").fire, own(scene, "ann").grit) == (4, 5)
    assert "conviction" not in scene.offered("ann")

    rule(scene, "ann", "allow").do("ann", do="conviction")
    assert (own(scene, "ann").fire, own(scene, "ann").grit) == (7, 6)


@pytest.mark.parametrize(("winner", "crisis"), [("bo", True), ("ann", False), (None, False)])
def test_only_a_loss_brings_a_crisis(winner, crisis):
    scene = Scene(ON, ann=having(allowed=True)).do("ann", do="conviction").gm(gm.EndFight(winner=winner))

    assert (own(scene, "ann").in_crisis, own(scene, "bo").in_crisis) == (crisis, False)


def party(**cy):
    return {"ann": having(2, "us"), "bo": foe("boss"), "cy": {**having(6, "us"), **cy}}


@pytest.mark.parametrize(
    ("rank", "roll", "av", "most"),
    [(1, 3, -1, 0), (4, 7, 0, 0), (4, 8, 1, 1), (5, 10, 1, 2), (6, 10, 2, 4), (10, 10, 3, 6)],
)
def test_a_helpers_check_gives_av_and_lets_them_add_fire(rank, roll, av, most):
    scene = Scene(ON, **party(strength=rank)).do("ann", do="team-attack").do("cy", "boost", roll, do="help")
    if most:
        scene.refuses(f"choose from 1 to {most}", "cy", do="lend", amount=most + 1)
        scene.do("cy", do="lend")

    choice = scene.choice("ann", "attack:kick")

    assert (choice.av.total, scene.cy.ap, scene.waiting) == (8 + av, 5, {"ann": "turn"})
    assert next(spend.most for spend in choice.spends if spend.id == "fire-aim") == 2 + most


def test_helpers_are_asked_at_once_and_one_answer_leaves_the_others_open():
    table = Table(
        rulebook=ON, **party(traits=["cooking"]), di=having(3, "us"), eve={**having(side="us"), "hidden": True}
    )
    table.do("ann", "team-attack")
    assert table.waiting == {"cy": "help", "di": "help"}
    tap = table.choice("di", "help:spot").act(dice={"roll": 10})

    table.do("cy", "help:shield", 10, add=("trait-cooking",)).apply(tap)

    assert table.waiting == {"cy": "lend", "di": "lend"}
    assert "Eve" not in repr(engine.view(table.state, SPECTATOR))
    table.do("di", "lend").do("ann", "go-now")
    assert table.waiting == {"ann": "turn"}


def test_a_finisher_spends_the_helpers_fire_first_and_fells_the_boss():
    scene = (
        Scene(ON, **party(will=10)).do("ann", do="team-attack").do("cy", "spirit", 10, do="help").do("cy", do="lend")
    )

    scene.do("ann", "kick", 10, spend=fire(aim=2, force=5))
    assert (scene.total, own(scene, "cy").fire, own(scene, "ann").fire) == (8 + 3 + 4 + 10, 0, 1)
    scene.do("bo", "defend", 2)

    assert (scene.bo.out, own(scene, "bo").grit) == (True, 60)


def test_the_help_is_for_one_attack_of_this_turn_and_survives_taking_it_back():
    def ready():
        return Scene(ON, **party()).do("ann", do="team-attack").do("cy", "spot", 9, do="help").do("cy", do="lend")

    def av(scene):
        return scene.choice("ann", "attack:kick").av.total

    assert av(ready().do("ann", "kick", 1).do("ann", do="take-back")) == 9
    assert av(ready().do("ann", "kick", 1).do("bo", "defend", 9)) == 8
    lapsed = ready().next_round()
    assert (av(lapsed), own(lapsed, "cy").fire) == (8, 7)


@pytest.mark.parametrize(("rank", "roll", "options"), [(4, 4, 0), (4, 5, 1), (4, 8, 1), (4, 9, 2), (7, 10, 3)])
def test_improvising_gives_options_by_degree(rank, roll, options):
    scene = Scene(ON, ann={"intelligence": rank, "traits": ["spot"]}).do("ann", do="improvise", roll=roll)

    for number in range(options):
        scene.do("ann", do="detail", text=f"Crate {number}")

    assert (scene.waiting, scene.ann.ap) == ({"ann": "turn"}, 3)
    assert len(engine.view(scene.state, SPECTATOR).markers) == options


def test_a_detail_goes_on_the_map_and_can_be_reached_for_no_ap_at_all():
    scene = Scene(ON, floor=Floor(12, 3), ann={"intelligence": 10}).do("ann", do="improvise", roll=10)

    scene.do("ann", do="detail", text="A chandelier", to=(11, 0)).do("ann", do="regain")
    assert "regain" not in scene.offered("ann")
    scene.do("ann", "1", do="reach")

    [marker] = engine.view(scene.state, SPECTATOR).markers
    assert (marker.label, marker.at, scene.ann.at, scene.ann.ap) == ("A chandelier", (11, 0), (11, 0), 6)
    assert "Ann has noticed something: “A chandelier”" in scene.log(SPECTATOR)
    assert not engine.view(rule(scene, "ann", "clear:1").state, SPECTATOR).markers


def test_the_tiers_have_the_numbers_of_the_table():
    def row(tier):
        scene = Scene(ON, bo=foe(tier))
        attack, defense = scene.state.sheet("bo").moves.values()
        numbers = (scene.bo.ap, attack.av.total, attack.ap.total, attack.damage.total, defense.av.total)
        return (*numbers, own(scene, "bo").grit, tiers()[tier].health)

    assert {tier: row(tier) for tier in tiers()} == {
        "munchkin": (2, 3, 2, 3, 3, 0, None),
        "mook": (2, 5, 2, 4, 5, 0, None),
        "henchman": (3, 8, 2, 6, 8, 0, None),
        "lieutenant": (4, 9, 2, 7, 9, 7, 15),
        "villain": (4, 12, 2, 9, 12, 6, 30),
        "boss": (6, 12, 2, 12, 15, 60, 20),
    }


def test_a_boss_takes_four_grit_with_a_basic_hit():
    scene = Scene(ON, ann=having(full_grit=9), bo=foe("boss")).end_turn().do("bo", "attack", 1).do("ann", "dodge", 4)

    assert own(scene, "ann").grit == 5


@pytest.mark.parametrize(
    ("roll", "told"), [(1, "Bo's turn, with 3 AP."), (2, "loses the turn"), (5, "stunned"), (9, "knocked out cold")]
)
def test_an_extra_goes_by_the_degree_alone(roll, told):
    scene = (
        Scene(ON, bo=foe("henchman"), cy={"side": "foes", "ap": 0})
        .do("ann", "kick", roll, on="bo")
        .do("bo", "defend", 1)
    )

    scene.end_turn()

    assert (scene.bo.out, scene.state.turn) == (roll > 4, "bo" if roll == 1 else "cy")
    assert told in scene.log()


def test_the_gm_sets_an_npcs_grit_in_the_fight():
    scene = Scene(ON, bo=foe("lieutenant")).gm(gm.SetGauge(on="bo", gauge="grit", to=5))

    scene.gm(gm.SetGauge(on="bo", gauge="full-grit", to=10))

    assert [(it.id, it.value, it.most) for it in engine.view(scene.state, SPECTATOR).fighter("bo").gauges] == [
        ("grit", 8, 10)
    ]


@pytest.mark.parametrize("multiplier", [0, 1])
def test_the_odds_count_every_throw_of_the_dice(multiplier):
    scene = Scene(ON, ann=having(7), bo={**having(full_grit=9), "block": 0, "health": 10})
    worn, dealt = Counter(), Counter()
    for *mine, theirs in product(range(1, 11), repeat=4):
        points = 2 + max(mine) - theirs
        passes = points >= 8 and not multiplier
        times = (2, 3, 5) if multiplier else (1, 2, 0)
        worn[min(9, 2 * (times[(points >= 4) + (points >= 8)] if points > 0 else points == 0))] += Fraction(1, 10_000)
        dealt[10 * passes] += Fraction(1, 10_000)

    found = odds(scene.state, Action("ann", "attack", "kick", spend=fire(die=2, aim=1, force=1, multiplier=multiplier)))

    assert (found.buffer, found.worn.chances, found.dealt.chances) == ("Grit", worn, dealt)
    assert found.knock_out == dealt[10]


def test_checks_have_odds_too():
    scene = Scene(ON, ann={"traits": ["spot"]})

    assert odds(scene.state, Action("ann", "improvise")).chance == Fraction(6, 10)


def test_one_bot_spends_at_once_and_the_other_calls_the_team():
    def first_move(tactic):
        cast = {key: having(9, "us", tactic=tactic) for key in ("ann", "cy", "di")}
        return decide(Table(rulebook=ON, bo=foe("boss"), **cast).state, "ann", Bot("champion"))

    assert first_move("finisher").do == "team-attack"
    assert sum(first_move("chip").spend.values()) >= 2


def test_the_ready_boss_falls_to_a_finisher_more_often_than_to_chipping():
    wins = {
        tactic: Tally.of(simulate(trial.setup(tactic), {}, "a test", range(12))).wins["1"] for tactic in trial.TACTICS
    }

    assert wins["finisher"] - wins["chip"] >= 3


def test_a_team_attack_is_written_into_a_script_and_read_back():
    cast = {key: build(key.title()).as_json() for key in ("ann", "bo", "cy")}
    steps = [
        {"initiative": {"ann": 6, "bo": 3, "cy": 1}},
        {"by": "ann", "do": "team-attack"},
        {"by": "cy", "do": "help", "use": "spot", "roll": 10},
        {"by": "cy", "do": "lend", "amount": 2},
        {"by": "ann", "use": "kick", "roll": 2, "spend": {"fire-multiplier": 1}},
        {"by": "bo", "use": "dodge", "roll": 1},
    ]
    start = {"ann": {"side": "us"}, "cy": {"side": "us", "ap": 1, "modules": {"cinematic": {"fire": 1}}}}
    written = {"format": "thrash-fight/1", "modules": ["cinematic"], "fighters": cast, "start": start, "steps": steps}
    assert own(play(read_script(written)), "bo").grit == 2

    table = Table(rulebook=ON, **party()).do("ann", "team-attack").do("cy", "help:spot", 10).do("cy", "lend")
    table.do("ann", "attack:kick", spend=fire(die=3))
    again = play(read_script(export(table.state.setup, table.history)))
    assert (again.state.modules, again.state.exchange.attack.spent) == (table.state.modules, (("fire-die", 3),))
