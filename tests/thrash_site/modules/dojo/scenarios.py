"""One scene for each form and art. Each is given `scene`, which makes a fight in which Ann has learnt it.

Ann and Bo are the plain fighters of tests/combat/engine/dojo.py: Health 36, Ki 24, 6 AP; Punch 9 for 6, Kick 8 for 7,
Throw 9 for 9, Block 9, Dodge 8. Bo checks with 8 + 1d10. With an art, Ann's Grapple is 6.
"""

from campaigns.rulebook import MoveEffect as Fx
from characters.rules import checks
from combat.engine import Floor, Prop
from combat.engine import gm_actions as gm
from tests.combat.engine.dojo import CORRIDOR, RULEBOOK

SCENARIOS = {}
ARMED = {"moves": ["sword"], "hands": ("sword",)}
ARCHER = {"moves": [{"id": "ki-blast", "upgrades": ["physical"]}]}
WALL = {"floor": Floor(2, 1), "ann": {"at": (1, 0)}}


def scenario(*ids):
    def add(play):
        for id in ids:
            id = id if id.startswith("art-") else f"form-{id}"
            assert id not in SCENARIOS
            SCENARIOS[id] = lambda scene, id=id: play(scene, id)
        return play

    return add


def own(fight, key="bo"):
    return fight.state.fighters[key].modules["dojo"]


def numbers(fight, id, key="ann", **fields):
    choice = fight.choice(key, id if ":" in id else f"attack:{id}", **fields)
    return choice.cost.ap, choice.av.total, choice.damage and choice.damage.total


def roll(fight, face, key="bo"):
    """Rolls the check that is due."""
    return fight.do(key, do="roll", roll=face)


def bo_attacks(scene, use="punch", face=1, **arrangement):
    return scene(**arrangement).end_turn().do("bo", use, face, on="ann")


def rule(fight, do, on):
    return fight.gm(gm.ModuleRuling(module="dojo", do=do, on=on))


def needed(make, suffers):
    """The lowest die with which Bo shakes it off. The check is made to fail, and then to pass."""
    check = make().state.contest
    face = check.needs - check.check.av.total
    assert suffers(roll(make(), face - 1)) if 2 <= face <= 11 else True
    assert not suffers(roll(make(), face)) if 1 <= face <= 10 else True
    return face


def stunned(fight):
    return own(fight).stunned and fight.bo.ap == 0


def landed(scene, id, hits=1):
    """Ann lands it by 1, on Bo's Dodge. Bo's check, if any, is left open."""
    fight = scene(pause=True)
    for hit in range(hits):
        fight.next_hit(5) if hit else fight.do("ann", id, 5)
        fight.do("bo", "dodge", fight.total - 1 - fight.choice("bo", "defend:dodge").av.total)
    return fight


# AP, AV and damage; then knock-back, and the die that Bo needs not to be stunned.
PLAIN = {
    "eagle-claw": (3, 9, 10, 0, None),
    "thunder-punch": (4, 9, 10, 0, 10),
    "power-punch": (4, 9, 10, 2, None),
    "palm": (3, 9, 6, 0, 9),
    "ridgehand": (3, 9, 8, 1, 7),
    "headbutt": (2, 10, 6, 0, None),
    "crescent-kick": (2, 8, 9, 0, None),
    "roundhouse-kick": (3, 8, 11, 0, None),
    "hook-kick": (3, 9, 9, 0, None),
    "snap-kick": (2, 9, 7, 0, None),
    "hurl": (3, 9, 11, 1, 4),
    "great-throw": (4, 9, 13, 1, 8),
    "crushing-drop": (4, 9, 13, 0, 7),
    "concentrated-push": (2, 9, 6, 2, None),
    "stunning-touch": (3, 9, 0, 0, 11),
    "paralyzing-touch": (3, 9, 0, 0, 12),
    "heavy-blow": (2, 9, 8, 0, None),
    "stunning-blow": (3, 9, 6, 0, 10),
}


@scenario(*PLAIN)
def a_plain_form(scene, id):
    ap, av, damage, knock_back, die = PLAIN[id.removeprefix("form-")]
    assert numbers(scene(), id) == (ap, av, damage)
    assert scene().choice("ann", f"attack:{id}").maneuver.effect(Fx.KNOCK_BACK) == knock_back
    assert landed(scene, id).bo.health == 36 - damage
    assert die is None or needed(lambda: landed(scene, id), stunned) == die


@scenario("iron-fist")
def every_punch_is_harder(scene, id):
    fight = scene("form-palm", ann={"moves": [{"id": "combo", "ap": 3, "parts": ["punch", "punch"]}]})
    assert [numbers(fight, use)[2] for use in ("punch", "form-palm", "kick")] == [8, 8, 7]
    assert fight.do("ann", "combo", 5).take().next_hit(5).take().bo.health == 36 - 16


@scenario("crushing-blow", "shatter-touch")
def it_breaks_things(scene, id):
    fight = scene(objects=(Prop("car", "Car", 4, 50),)).do("ann", id, 5, on="car").do("ann", id, 5, on="bo").take()
    assert (fight.state.prop("car").health, fight.bo.health) == (44, 30)


@scenario("double-fist", "ear-clap")
def two_fists(scene, id):
    assert numbers(scene(), id) == (4, 9, 6)
    assert landed(scene, id, 2).bo.health == 24
    assert needed(lambda: landed(scene, id, 2), stunned) == {"form-double-fist": 7, "form-ear-clap": 10}[id]
    assert not scene().do("ann", id, 1).do("bo", "dodge", 10).next_hit(5).take().told("check")


@scenario("thunder-clap")
def it_hits_everything_near(scene, id):
    places = {"ann": {"at": (0, 0)}, "bo": {"at": (1, 0)}, "cy": {"at": (3, 0)}, "di": {"at": (4, 0)}}
    fight = scene(floor=CORRIDOR, **places).do("ann", id, 5, on="bo").take().take("cy")
    assert (fight.ann.ap, fight.bo.health, fight.cy.health, fight.di.health, fight.waiting) == (
        *(3, 32, 32, 36),
        {"ann": "turn"},
    )


@scenario("backhand", "elbow-strike", "back-kick")
def it_counters_in_a_crowd(scene, id):
    av = {"form-backhand": 9, "form-elbow-strike": 10, "form-back-kick": 8}[id]
    assert numbers(bo_attacks(scene), f"counter:{id}")[:2] == (3, av - 2)
    assert numbers(bo_attacks(scene, cy={}), f"counter:{id}")[:2] == (3, av)


@scenario("axe-kick")
def it_floors(scene, id):
    assert numbers(scene(), id) == (3, 8, 11)
    assert needed(lambda: landed(scene, id), lambda fight: fight.bo.prone) == 7


@scenario("knee-strike")
def it_cannot_step_in(scene, id):
    fight = scene(floor=CORRIDOR, ann={"at": (0, 0)}, bo={"at": (2, 0)})
    assert numbers(fight, id) == (2, 10, 7)
    assert [fight.choice("ann", f"attack:{use}").legal for use in (id, "kick")] == [False, True]


@scenario("scissor-kick")
def one_roll_for_two(scene, id):
    fight = scene(cy={}, di={}).do("ann", id, 5, on="bo").take().take("cy")
    assert (fight.ann.ap, fight.bo.health, fight.cy.health, fight.waiting) == (3, 29, 29, {"ann": "turn"})


@scenario("double-kick")
def both_launch_them(scene, id):
    fight = scene().do("ann", id, 5).take().next_hit(5).take()
    assert (fight.ann.ap, fight.bo.health, fight.told("knocked-back")[0]["hexes"]) == (2, 22, 4)
    assert not scene().do("ann", id, 1).do("bo", "dodge", 10).next_hit(5).take().told("knocked-back")


@scenario("flying-kick")
def it_needs_a_run_and_the_whole_turn(scene, id):
    def at(column):
        return scene(floor=CORRIDOR, ann={"at": (0, 0)}, bo={"at": (column, 0)})

    assert numbers(at(3), id) == (3, 8, 11)
    assert at(4).choice("ann", f"attack:{id}").maneuver.posture == "aerial"
    at(2).refuses("no room for a run", "ann", id, 5)
    at(4).do("ann", id, 5).take().refuses("only attack", "ann", "punch", 5)
    scene().do("ann", "punch", 5).take().refuses("only attack", "ann", id, 5)


@scenario("jump-kick")
def it_wins_by_two_more(scene, id):
    assert numbers(scene(), id) == (3, 8, 9)
    assert scene().choice("ann", f"attack:{id}").maneuver.posture == "aerial"
    assert landed(scene, id).told("hit")[0]["points"] == 3


@scenario("sweep")
def a_block_does_not_stop_it(scene, id):
    assert numbers(scene(), id) == (3, 8, 7)
    assert scene().choice("ann", f"attack:{id}").maneuver.posture == "crouching"
    assert needed(lambda: scene(pause=True).do("ann", id, 1).do("bo", "block", 9), lambda it: it.bo.prone) == 10
    assert not scene().do("ann", id, 1).do("bo", "dodge", 9).told("check")


def held(scene, id, **arrangement):
    fight = scene(**arrangement).do("ann", id, 5).take()
    assert (fight.ann.hold.on, fight.bo.prone) == ("bo", False)
    return fight


@scenario("choke-hold")
def a_repeat_may_put_them_out(scene, id):
    assert (held(scene, id).bo.health, held(scene, id).told("check")) == (36, [])
    assert needed(lambda: held(scene, id, pause=True).do("ann", id, 5).take(), lambda it: it.state.over) == 7


@scenario("locking-block")
def a_block_or_a_lock(scene, id):
    assert numbers(bo_attacks(scene), "defend:block")[1] == 10
    assert numbers(scene(), id) == (3, 11, 9)
    assert numbers(held(scene, id).end_turn(), "escape:escape", "bo")[1] == 8 - 1


@scenario("incapacitator")
def a_limb_goes_numb(scene, id):
    assert needed(lambda: held(scene, id, pause=True), lambda fight: own(fight).effects) == 8
    for add, avs in (((), [7, 8]), (("dojo-leg",), [9, 6])):
        fight = roll(scene(pause=True).do("ann", id, 5, add=add).take(), 1).end_turn()
        assert [numbers(fight, use, "bo")[1] for use in ("punch", "kick")] == avs


@scenario("immobilizing")
def she_punches_without_letting_go(scene, id):
    fight = held(scene, id).do("ann", "punch", 5)
    assert numbers(fight, "defend:dodge", "bo")[1] == 8 - 3
    assert (fight.take().bo.health, fight.ann.hold.on) == (30, "bo")


@scenario("crushing-hug")
def only_the_strong_can(scene, id):
    fight = held(scene, id, ann={"strength": 7})
    assert (fight.bo.health, numbers(fight.end_turn(), "escape:escape", "bo")[1]) == (36 - 14, 8 - 2)
    assert f"attack:{id}" not in scene(ann={"strength": 6}).offered("ann")


@scenario("one-finger")
def a_push_from_afar(scene, id):
    fight = scene(floor=CORRIDOR, ann={"at": (0, 0)}, bo={"at": (4, 0)})
    assert fight.choice("ann", f"attack:{id}").maneuver.ranged
    fight.do("ann", id, 5).take()
    assert (fight.ann.at, fight.ann.ki, fight.bo.at) == ((0, 0), 21, (8, 0))


@scenario("sticking-touch")
def contact_lasts_until_someone_moves(scene, id):
    fight = scene(cy={}).do("ann", id, 5, on="bo").take()
    assert [fight.bo.health, *(numbers(fight, "punch", on=foe)[1] for foe in ("bo", "cy"))] == [36, 12, 9]
    assert numbers(fight.do("ann", "dash"), "punch", on="bo")[1] == 9


@scenario("pain-touch")
def pain_lasts_three_rounds(scene, id):
    assert numbers(scene(), id) == (3, 9, 0)
    assert needed(lambda: landed(scene, id), lambda fight: fight.bo.modifiers) == 10
    fight = roll(landed(scene, id), 1).next_round().next_round().end_turn()
    assert (numbers(fight, "punch", "bo")[1], numbers(fight, "use:taunt", "bo")[1]) == (7, 2)
    assert not fight.next_round().bo.modifiers


@scenario("steel-cloth")
def a_scarf_is_a_weapon(scene, id):
    fight = scene("form-limb-paralysis", floor=CORRIDOR, ann={"at": (0, 0)}, bo={"at": (3, 0)})
    assert fight.choice("ann", f"attack:form-limb-paralysis-{id}").legal
    assert fight.do("ann", id, 5).take().bo.health == 32


@scenario("blind")
def one_in_four_blinds(scene, id):
    fights = [scene().do("ann", id, 5, dice={"form": face}).take().end_turn() for face in (1, 2)]
    assert [numbers(fight, "punch", "bo")[1] for fight in fights] == [5, 9]
    scene().refuses("a d4 shows", "ann", id, 5, dice={"form": 5})


@scenario("vein", "artery")
def they_bleed_until_tended(scene, id):
    fight, each = scene().do("ann", id, 5).take().next_round().next_round(), {"form-vein": 1, "form-artery": 3}[id]
    assert fight.bo.health == 30 - 2 * each
    assert fight.end_turn().do("bo", do="tend").next_round().bo.health == 30 - 2 * each


@scenario("limb-paralysis")
def only_with_a_weapon(scene, id):
    ap, av, damage = numbers(scene(ann=ARMED), "sword")
    assert numbers(scene(ann=ARMED), f"{id}-sword") == (ap + 1, av, damage)
    assert needed(lambda: scene(ann=ARMED, pause=True).do("ann", f"{id}-sword", 5).take(), stunned) == 12
    assert f"attack:{id}" not in scene().offered("ann")


@scenario("great-blow")
def it_may_end_the_fight(scene, id):
    assert numbers(scene(), id) == (4, 9, 10)
    assert needed(lambda: landed(scene, id), lambda fight: fight.state.winner) == 10


@scenario("disarm")
def surer_at_disarming(scene, id):
    assert [numbers(scene(bo=ARMED), "punch", add=add)[1] for add in ((), ("disarm",))] == [9, 10]


@scenario("weapon-catch")
def the_sword_is_held(scene, id):
    bo_attacks(scene).refuses("no weapon to catch", "ann", id, 10)
    fight = bo_attacks(scene, "sword", bo=ARMED).do("ann", id, 10)
    fight.refuses("weapon is caught", "bo", "sword", 5)
    assert fight.next_round().do("ann", "punch", 5).take().end_turn().choice("bo", "attack:sword").legal


@scenario("weapon-breaker")
def the_sword_snaps(scene, id):
    def caught():
        return scene("form-weapon-catch", bo=ARMED, pause=True).end_turn().do("bo", "sword", 1)

    hands = [roll(caught().do("ann", "form-weapon-catch", 10), face, "ann").bo.hands for face in (4, 5)]
    assert hands == [("sword",), ()]


@scenario("arrow-cutting")
def no_chip_from_slow_missiles(scene, id):
    assert bo_attacks(scene, "ki-blast", bo=ARCHER).do("ann", "block", 10).ann.health == 36
    assert rule(bo_attacks(scene, "ki-blast", bo=ARCHER), "fires-bullets", "bo").do("ann", "block", 10).ann.health < 36
    assert bo_attacks(scene).do("ann", "block", 10).ann.health == 35


@scenario("missile-deflection")
def missiles_are_easier_to_dodge(scene, id):
    assert [numbers(bo_attacks(scene, use, bo=ARCHER), "defend:dodge")[1] for use in ("ki-blast", "punch")] == [11, 8]


@scenario("hand-parry")
def a_better_block(scene, id):
    assert numbers(bo_attacks(scene), "defend:block")[1] == 10
    assert bo_attacks(scene).do("ann", "block", 10).ann.health == 36


@scenario("reflection")
def his_friend_takes_it(scene, id):
    fight = bo_attacks(scene, cy={}).do("ann", id, 10).take("cy")
    assert (fight.ann.ap, fight.ann.health, fight.cy.health) == (5, 36, 30)
    bo_attacks(scene, "throw").refuses("only against strikes", "ann", id, 10)


@scenario("great-shield")
def one_attack_cannot_touch_her(scene, id):
    fight = bo_attacks(scene, face=10).do("ann", id, do="feat").do("ann", do="avoid").do("bo", "punch", 10)
    assert (fight.ann.ap, fight.ann.health, numbers(fight, "defend:dodge")[1]) == (3, 36, 11)
    assert "avoid" not in fight.offered("ann")


@scenario("feint")
def it_opens_one_attack(scene, id):
    assert numbers(scene().do("ann", id, 5, do="feat", against=5), "punch")[1] == 9
    fight = scene().do("ann", id, 6, do="feat", against=5).do("ann", "punch", 1).do("bo", "dodge", 3)
    assert (fight.ann.ap, fight.told("hit")[0]["points"], numbers(fight, "punch")[1]) == (3, 3, 9)


@scenario("speed")
def five_quick_rounds_and_then_none(scene, id):
    fight = scene(floor=CORRIDOR, ann={"at": (0, 0)}, bo={"at": (19, 0)}).do("ann", id, do="feat", dice={"rounds": 2})
    assert (fight.ann.ap, max(fight.choice("ann", "use:dash").hexes)) == (5, (10, 0))
    gains = [fight.gm(gm.SetValue(on="ann", value="ap", to=0)).next_round().ann.ap for _ in range(8)]
    assert gains == [6, 6, 6, 6, 6, 0, 0, 3]
    fight.end_turn().refuses("once a fight", "ann", id, do="feat", dice={"rounds": 2})


@scenario("summon-strength")
def two_turns_for_strength_and_one_to_rest(scene, id):
    fight = scene(ann={"strength": 5}).do("ann", id, do="feat", dice={"rounds": 1})
    assert [fight.state.turn, fight.next_round().state.turn] == ["bo", "bo"]
    assert numbers(fight.next_round(), "punch")[1:] == (10, 7)
    assert fight.next_round().state.turn == "bo"
    assert numbers(fight.next_round(), "punch")[1:] == (9, 6)


def sway(scene):
    fight = scene()
    return [each.value for each in checks.trait_modifiers(fight.state.sheet("ann"), RULEBOOK)]


@scenario("controlled-breathing")
def one_roll_is_better(scene, id):
    fight = scene().do("ann", id, do="feat")
    assert (fight.ann.ap, fight.do("ann", "punch", 5).total, numbers(fight.take(), "punch")[1]) == (5, 16, 9)
    assert sway(scene) == [2]


@scenario("pause")
def she_has_his_measure(scene, id):
    fights = [scene().do("ann", id, face, do="feat") for face in (5, 6)]
    assert [fight.state.turn for fight in fights] == ["bo", "bo"]
    assert [numbers(fight.next_round(), "punch")[1] for fight in fights] == [9, 10]


@scenario("resuscitation")
def a_friend_comes_round(scene, id):
    team = {"ann": {"side": "us"}, "cy": {"side": "us"}}
    fight = scene(**team).gm(gm.SetValue(on="cy", value="health", to=0)).do("ann", id, do="feat")
    assert (fight.cy.out, fight.cy.health, fight.state.turn) == (False, 1, "bo")
    assert rule(scene(**team), "stun", "cy").do("ann", id, do="feat").next_round().cy.ap == 3


@scenario("immovability")
def roots(scene, id):
    fight = bo_attacks(scene, "form-power-punch", 5, bo={"items": ["form-power-punch"]})
    assert fight.do("ann", id, do="feat").take("ann").told("knocked-back")[0]["hexes"] == 2
    fight = bo_attacks(scene, "form-palm", bo={"items": ["form-palm"]}, pause=True).do("ann", id, do="feat")
    assert (fight.ann.ap, fight.take("ann").state.contest.check.av.total) == (5, 8)


@scenario("fall")
def walls_hurt_half_as_much(scene, id):
    pusher = {"at": (0, 0), "items": ["form-concentrated-push"]}
    assert bo_attacks(scene, "form-concentrated-push", 5, **WALL, bo=pusher).take("ann").ann.health == 36 - 6 - 2


def floored(scene):
    return scene().gm(gm.SetCondition(on="ann", condition="prone", active=True))


@scenario("instant-stand")
def up_for_nothing(scene, id):
    assert floored(scene).do("ann", do="stand").ann.ap == 6


@scenario("prone-fighting")
def only_movement_is_lost(scene, id):
    fight = floored(scene).do("ann", "punch", 5).take()
    fight.refuses("prone", "ann", "dash")
    assert numbers(fight.end_turn().do("bo", "punch", 1), "defend:dodge")[1] == 8


@scenario("slow-resistance")
def checks_are_easier(scene, id):
    fight = bo_attacks(scene, "form-palm", bo={"items": ["form-palm"]}, pause=True).take("ann")
    assert (fight.state.contest.check.av.total, sway(scene)) == (7, [1])


@scenario("leap")
def longer_jumps(scene, id):
    fight = scene(floor=CORRIDOR, ann={"at": (0, 0)}, bo={"at": (19, 0)})
    assert [max(fight.choice("ann", use).hexes) for use in ("use:jump", "use:dash")] == [(7, 0), (5, 0)]


@scenario("quick-strike")
def first_off_the_mark(scene, id):
    assert scene().ann.initiative == 6 + 2 + 3 + 2
    assert scene(rules={"static_initiative": True}).ann.initiative == 6 + 4 + 2


@scenario("iron-skin")
def blows_hurt_less(scene, id):
    assert bo_attacks(scene).do("ann", "dodge", 1).ann.health == 32


@scenario("blind-fighting")
def the_dark_hardly_matters(scene, id):
    assert numbers(rule(scene(), "blind", "ann"), "punch")[1] == 8


@scenario("contortion")
def she_slips_out(scene, id):
    fight = bo_attacks(scene, "form-choke-hold", bo={"items": ["form-choke-hold"]}).take("ann").next_round()
    assert (numbers(fight, "escape:escape")[1], sway(scene)) == (8 + 3, [3])


@scenario("resist-domination", "balance", "featherwalk", "art-stealth")
def it_is_offered_on_checks(scene, id):
    assert sway(scene) == [3 if id in ("form-featherwalk", "art-stealth") else 1]


@scenario("art-atemi")
def a_touch_stuns_or_heals(scene, id):
    assert numbers(scene(), id) == (3, 9, 0)
    assert needed(lambda: landed(scene, id), stunned) == 10
    fight = scene(ann={"health": 20}).do("ann", id, do="feat")
    assert (fight.ann.health, fight.ann.ap) == (23, 3)


@scenario("art-chi")
def ki_becomes_health_or_damage(scene, id):
    fight = scene(ann={"health": 20}).do("ann", id, do="feat")
    assert (fight.ann.health, fight.ann.ki, fight.ann.ap) == (26, 18, 4)
    assert (fight.do("ann", "punch", 5, spend={"dojo-chi": 1}).take().bo.health, fight.ann.ki) == (27, 13)


@scenario("art-chi-absorption")
def she_drinks_his_chi(scene, id):
    def touch(face):
        fight = scene("art-chi", pause=True).do("ann", id, 5, dice={"form": 2}).take()
        return roll(roll(fight, face, "ann"), 1)

    assert not touch(3).bo.modifiers
    fight = touch(4)
    assert (fight.ann.ap, fight.bo.health, numbers(fight, "punch", spend={"dojo-chi": 1})[2]) == (3, 36, 10)
    assert numbers(fight.next_round().end_turn(), "punch", "bo")[1] == 8
    assert numbers(fight.next_round(), "punch", spend={"dojo-chi": 1})[2] == 9


@scenario("art-combat-sense")
def one_thing_is_free_each_round(scene, id):
    for sense, use, ap in (("punch", "punch", 2), ("ranged", "ki-blast", RULEBOOK.maneuvers["ki-blast"].ap)):
        fight = scene(ann={"moves": ["ki-blast"], "data": {"sense": sense}}).do("ann", use, 5).take()
        assert (fight.ann.ap, numbers(fight, use)[0], numbers(fight.next_round(), use)[0]) == (6, ap, 0)
    fight = bo_attacks(scene, ann={"data": {"sense": "dodge"}}).do("ann", "block", 10).do("bo", "punch", 1)
    assert numbers(fight, "defend:dodge")[1] == 8
    assert numbers(fight.do("ann", "dodge", 10).do("bo", "punch", 1), "defend:dodge")[1] == 6


@scenario("art-deadly-strike")
def rank_stands_for_strength(scene, id):
    fight = scene(*["rank:art-deadly-strike"] * 5)
    assert [numbers(fight, use)[2] for use in ("punch", "kick", "throw")] == [8, 9, 9]
    assert numbers(rule(fight, "inhuman", "bo"), "punch")[2] == 6
    assert numbers(scene(ann={"strength": 5}), "punch")[2] == 7


@scenario("art-focus-energy")
def an_attribute_rises_for_the_fight(scene, id):
    def focused(face):
        fight = scene("rank:art-focus-energy", ann={"strength": 5})
        return fight.do("ann", f"{id}-strength", face, do="feat").next_round()

    assert [numbers(focused(face), "punch")[1:] for face in (3, 4, 10)] == [(9, 6), (10, 7), (11, 8)]
    assert [own(focused(face), "ann").effects[0].size for face in (6, 7, 9, 10)] == [1, 2, 2, 3]
    focused(3).refuses("not until round 7", "ann", f"{id}-agility", 10, do="feat")


@scenario("art-hyper-attack")
def more_punches_once_a_round(scene, id):
    rank = "rank:art-hyper-attack"
    fight = scene(rank).do("ann", "punch", 5, spend={"dojo-flurry": 1}).take().next_hit(5).take().next_hit(5).take()
    assert (fight.bo.health, fight.ann.ap, fight.choice("ann", "attack:punch").spends) == (18, 4, ())
    assert numbers(fight.next_round(), "punch", spend={"dojo-fold": 1})[2] == 10


@scenario("art-iron-will")
def half_of_it_comes_back(scene, id):
    def beaten():
        return bo_attacks(scene, "kick").take("ann")

    assert beaten().ann.health == 35
    assert beaten().do("bo", do="surrender").ann.health == 32
    fight = beaten().next_round().do("ann", do="let-go")
    assert (fight.ann.health, fight.end_turn().do("bo", "kick", 1).take("ann").ann.health) == (32, 25)


@scenario("art-ultimate-skill")
def one_skill_is_peerless(scene, id):
    fight = scene(ann={"traits": ["taunt"], "data": {"skill": "taunt"}})
    assert (numbers(fight, "use:taunt")[1], fight.state.sheet("ann").bonus("taunt")) == (14, 10)


@scenario("art-weakness-detection")
def she_finds_the_seam(scene, id):
    def health(face):
        fight = scene(bo={"items": ["form-iron-skin"]}).do("ann", id, face, do="feat").next_round()
        return fight.do("ann", "punch", 1).do("bo", "dodge", 1).bo.health

    assert [health(5), health(6)] == [32, 30]
