"""Maneuvers that need a scene of their own."""

from combat.engine import Floor

from ..dojo import CORRIDOR, Scene
from .attacks import jumps
from .drills import BATTERIES, SCENARIOS, Drill, combo, scenario, under_attack, upgraded


def slips_a_hold(book, id):
    scene = under_attack(book, "smashing-hold", moves=[id]).take()
    assert scene.do("ann", "smashing-hold", 1).do("bo", id, 10).ann.hold is None


@scenario("maneuvers/punch")
def punch_works_off_a_jump(book):
    assert Scene(book).do("ann", "jump").do("ann", "punch", 5).take().bo.health == 36 - 8


@scenario("maneuvers/kick")
def kick_works_off_a_jump(book):
    assert Scene(book).do("ann", "jump").do("ann", "kick", 5).take().bo.health == 36 - 9


@scenario("maneuvers/block")
def block_lets_chip_damage_through(book):
    assert under_attack(book).do("bo", "block", 5).bo.health == 36 - 6 // 4


@scenario("maneuvers/dodge")
def dodge_avoids_everything(book):
    assert under_attack(book).do("bo", "dodge", 6).bo.health == 36
    slips_a_hold(book, "dodge")


@scenario("maneuvers/defense-reset")
def defense_reset_clears_the_penalty_in_mid_exchange(book):
    scene = under_attack(book).do("bo", "dodge", 6).do("ann", "punch", 5)
    assert scene.do("bo", "defense-reset").do("bo", "dodge", 6).bo.health == 36


@scenario("maneuvers/dash")
def dash_covers_ground(book):
    assert Scene(book, floor=CORRIDOR, ann={"at": (0, 0)}).do("ann", "dash", to=(5, 0)).ann.at == (5, 0)


@scenario("maneuvers/heavy-strike")
def heavy_strike_trades_aim_for_damage(book):
    Drill(book, "kick", add=("heavy-strike",)).hits(av=7, damage=10, ap=3).covers(1)
    Drill(book, upgraded("ki-blast", "swift"), add=("heavy-strike",)).hits(av=9, damage=13, ap=4, ki=7).covers(12)


@scenario("maneuvers/combo")
def a_combo_is_paid_for_once(book):
    scene = Drill(book, combo("combo", 3, "punch", "kick")).attack().take().next_hit(5).take()
    assert (scene.ann.ap, scene.bo.health) == (3, 36 - 6 - 7)


@scenario("maneuvers/super-combo")
def a_super_combo_repeats_freely(book):
    scene = Drill(book, combo("super-combo", 4, *["punch"] * 5)).attack().take()
    for _ in range(4):
        scene.next_hit(5).take()
    assert (scene.ann.super, scene.bo.health) == (30, 6)


@scenario("maneuvers/power-combo")
def every_part_of_a_power_combo_is_bigger(book):
    drill = Drill(book, combo("power-combo", 4, "punch", "kick")).covers(3)
    assert drill.attack().take().next_hit(5).take().bo.health == 36 - 9 - 10


@scenario("maneuvers/ultimate")
def an_ultimate_enlarges_a_special_or_a_super(book):
    Drill(book, "dash-punch", {"id": "ultimate", "of": "dash-punch"}).hits(av=8, damage=35, ap=4, super=30)
    Drill(book, "final-murder", {"id": "ultimate", "of": "final-murder"}).hits(av=8, damage=31, ap=4, super=30)


@scenario("maneuvers/variable-combo")
def a_variable_combo_pays_for_a_round_of_attacks(book):
    scene = Scene(book, ann={"moves": ["variable-combo", "final-murder"], "super": 22, "traits": BATTERIES})
    scene.do("ann", "variable-combo", amount=2).do("ann", "punch", 5).take()
    assert (scene.ann.ap, scene.ann.bonus_ap, scene.ann.super) == (0, 15, 10)
    scene.refuses("needs 4 AP", "ann", "final-murder", 5)
    scene.refuses("needs 2 AP", "ann", "dash")
    assert (scene.next_round().ann.ap, scene.ann.bonus_ap) == (3, 0)


@scenario("maneuvers/intercept-counter")
def an_intercept_needs_the_right_call(book):
    def called(posture):
        scene = Scene(book, bo={"moves": ["intercept-counter"]}).do("bo", do="call", posture=posture)
        return scene.do("ann", "punch", 5).do("bo", "intercept-counter", 10)

    right, wrong = called("standing"), called("aerial")
    assert (right.bo.health, right.ann.health, right.ann.prone) == (36, 30, True)
    assert (wrong.bo.health, wrong.bo.ap, wrong.ann.health) == (30, 5, 36)


@scenario("maneuvers/ki-blast")
def blasts_fly_far_and_cancel(book):
    Drill(book, "ki-blast").covers(10).attack().refuses("Energy Block", "bo", "block", 10)
    scene = under_attack(book, "ki-blast", moves=["ki-blast"]).do("bo", "ki-blast", 5)
    assert (scene.bo.health, scene.bo.ki, scene.bo.defenses) == (36, 19, 0)


@scenario("maneuvers/reflect")
def a_reflected_blast_flies_back_with_the_new_total(book):
    scene = under_attack(book, "ki-blast", moves=["reflect"]).do("bo", "reflect", 9)
    assert (scene.waiting, scene.total) == ({"ann": "answer"}, 17)
    assert (scene.do("ann", "dodge", 8).ann.health, scene.bo.health) == (26, 36)


@scenario("maneuvers/teleport")
def a_teleport_passes_walls_and_clears_the_penalty(book):
    walled = Floor(20, 1, frozenset({(3, 0)}))
    scene = Scene(book, floor=walled, ann={"at": (0, 0)}, bo={"moves": ["teleport"], "at": (1, 0)})
    scene.do("ann", "punch", 1).do("bo", "dodge", 5).end_turn().do("bo", "teleport", to=(8, 0))
    assert (scene.bo.at, scene.bo.defenses) == ((8, 0), 0)


@scenario("maneuvers/through-strike")
def a_through_strike_may_end_behind(book):
    scene = Scene(book, floor=CORRIDOR, ann={"moves": ["through-strike"], "at": (0, 0)}, bo={"at": (2, 0)})
    assert scene.do("ann", "through-strike", 5, to=(3, 0)).ann.at == (3, 0)


@scenario("maneuvers/quick-draw")
def quick_draw_starts_from_the_sheath(book):
    scene = Drill(book, "katana", "quick-draw").hits(av=10, damage=12, ap=3).attack().take()
    assert scene.ann.hands == ("katana",)
    scene.refuses("sheathed", "ann", "quick-draw", 5)


@scenario("maneuvers/breakfall")
def a_breakfall_keeps_you_up(book):
    scene = under_attack(book, "throw", moves=["breakfall"]).take().do("bo", "breakfall")
    assert (scene.bo.prone, scene.bo.ap) == (False, 5)


def lasts_the_round(book, id, health):
    scene = under_attack(book, moves=[id]).do("bo", id, 6).do("ann", "punch", 5).do("bo", id)
    assert (scene.bo.health, scene.bo.ap) == (health, 4)
    scene.next_round().do("ann", "punch", 5).refuses("needs its “roll”", "bo", id)


SCENARIOS["maneuvers/circular-parry"] = lambda book: lasts_the_round(book, "circular-parry", 34)


SCENARIOS["maneuvers/whirlwind-dodge"] = lambda book: lasts_the_round(book, "whirlwind-dodge", 36)


@scenario("maneuvers/defensive-roll")
def a_defensive_roll_clears_the_penalty_first(book):
    scene = under_attack(book, moves=["defensive-roll"]).do("bo", "dodge", 6).do("ann", "punch", 5)
    assert (scene.do("bo", "defensive-roll", 6).bo.health, scene.bo.defenses) == (36, 1)


@scenario("maneuvers/disengage")
def disengage_answers_only_grapples(book):
    under_attack(book, moves=["disengage"]).refuses("only against grapples", "bo", "disengage", 10)
    assert under_attack(book, "throw", moves=["disengage"]).do("bo", "disengage", 5).bo.health == 36
    slips_a_hold(book, "disengage")


@scenario("maneuvers/disruptive-taunt")
def a_disruptive_taunt_drains_half_its_margin_rounded_up(book):
    scene = Scene(book, ann={"moves": ["disruptive-taunt"]}, bo={"super": 10})
    assert scene.do("ann", "disruptive-taunt", 10, against=1).bo.super == 10 - 3  # 14 against 8 + 1


@scenario("maneuvers/focus-super")
def focus_super_gains_half_focus(book):
    assert Scene(book, ann={"moves": ["focus-super"]}).do("ann", "focus-super").ann.super == 2


@scenario("maneuvers/super-charge")
def super_charge_turns_ap_into_super(book):
    scene = Scene(book, ann={"moves": ["super-charge"]}).do("ann", "super-charge", ap=4)
    assert (scene.ann.super, scene.ann.ap) == (8, 2)


@scenario("maneuvers/pursuit-jump")
def a_pursuit_jump_goes_straight_at_one_foe(book):
    jumps(book, "pursuit-jump", 5, av=11, moves=["pursuit-jump"])
    scene = Scene(book, ann={"moves": ["pursuit-jump"]}, cy={}).do("ann", "pursuit-jump", on="bo")
    scene.refuses("jumped at someone else", "ann", "punch", 5, on="cy")


@scenario("maneuvers/push-block")
def a_push_block_shoves_the_attacker(book):
    scene = under_attack(book, moves=["push-block"]).do("bo", "push-block", 10)
    assert [(told["who"], told["hexes"]) for told in scene.told("knocked-back")] == [("ann", 2)]


@scenario("maneuvers/replacement-technique")
def replacement_technique_follows_a_failed_defence(book):
    scene = under_attack(book, moves=["replacement-technique"]).do("bo", "block", 1)
    assert scene.do("bo", "replacement-technique", 8).bo.health == 36


@scenario("maneuvers/smashing-hold")
def a_hold_pins_for_three_rounds(book):
    scene = Drill(book, "smashing-hold").grapples().attack().take().end_turn()
    scene.refuses("you are held", "bo", "punch", 5)
    assert scene.next_round().next_round().ann.hold
    assert not scene.next_round().ann.hold


@scenario("maneuvers/super-burn")
def super_burn_lasts_four_rounds(book):
    scene = Scene(book, ann={"moves": ["super-burn", "final-murder"], "super": 20, "traits": BATTERIES})
    murder = scene.do("ann", "super-burn").choice("ann", "attack:final-murder")
    assert (murder.av.total, murder.damage.total) == (9, 16 + 2 + 2)
    assert [scene.next_round().choice("ann", "attack:kick").damage.total for _ in range(4)] == [9, 9, 9, 7]


@scenario("maneuvers/takedown")
def a_takedown_floors_both(book):
    assert Drill(book, "takedown").grapples().floors().attack().take().ann.prone
