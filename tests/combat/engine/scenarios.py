"""A scenario for each catalogue entry that acts in a fight. `test_catalogue` also plays each with an effect missing.

A scenario is given the rulebook to play under. The numbers are worked out by hand from those in `dojo`.
"""

from combat.engine import Floor, Rules
from combat.engine.rest import HOUR, Pools, rested

from .dojo import CORRIDOR, Scene, entrant

SCENARIOS = {}
BATTERIES = ["super-battery"] * 6


def scenario(ref):
    def register(function):
        SCENARIOS[ref] = function
        return function

    return register


def upgraded(id, *upgrades):
    return {"id": id, "upgrades": upgrades}


class Drill:
    """Things that many attacks do, tried on the last of `moves`."""

    def __init__(self, book, *moves, use=None, add=(), **ann):
        last = moves[-1] if moves else None
        self.use = use or (last if isinstance(last, str) else last["id"])
        self.book, self.add, self.ann = book, add, {"moves": moves, "super": 40, "traits": BATTERIES, **ann}

    def attack(self, roll=5, **bo):
        return Scene(self.book, ann=self.ann, bo=bo).do("ann", self.use, roll, add=self.add)

    def beats_a_dodge_by(self, points):
        scene = self.attack(10)
        return scene.do("bo", "dodge", scene.total - 8 - points)

    def hits(self, *, av, damage, ap, ki=0, super=0):
        scene = self.attack()
        assert scene.total == av + 5
        assert (6 - scene.ann.ap, 24 - scene.ann.ki, 40 - scene.ann.super) == (ap, ki, super)
        assert scene.take().bo.health == max(0, 36 - damage)
        return self

    def floors(self):
        assert self.beats_a_dodge_by(2).bo.prone
        return self

    def pushes(self, hexes):
        """With 4 Success Points."""
        assert [told["hexes"] for told in self.beats_a_dodge_by(4).told("knocked-back")] == [hexes]
        return self

    def grapples(self):
        self.attack().refuses("cannot be blocked", "bo", "block", 10)
        return self

    def comes(self, posture):
        answers = {"aerial": "rising-kick", "crouching": "dive-kick"}
        scene = self.attack(moves=[answers[posture]])
        assert scene.choice("bo", f"counter:{answers[posture]}").cost.ap == 3
        return self

    def counters(self, *attacks):
        for attack in attacks:
            scene = Scene(self.book, ann={"moves": [attack]}, bo=self.ann).do("ann", attack, 5)
            assert "makeshift" not in scene.choice("bo", f"counter:{self.use}", add=self.add).av.working
        return self

    def covers(self, gap):
        """It reaches a foe this many hexes off, and no further."""
        for distance in (gap, gap + 1):
            scene = Scene(self.book, floor=CORRIDOR, ann=self.ann | {"at": (0, 0)}, bo={"at": (distance, 0)})
            assert scene.choice("ann", f"attack:{self.use}", add=self.add).legal == (distance == gap)
        return self


def jumps(book, id, hexes, *, av=9, moves=()):
    scene = Scene(book, floor=CORRIDOR, ann={"moves": moves, "at": (0, 0)}, bo={"at": (hexes + 2, 0)})
    scene.do("ann", id, on="bo")
    assert scene.ann.at == (hexes, 0)
    assert scene.do("ann", "punch", 5).total == av + 5
    assert scene.take().bo.health == 36 - 8


def under_attack(book, attack="punch", *, roll=5, ann=(), **bo):
    """Ann's Punch is at 14."""
    return Scene(book, ann={"moves": [attack], **dict(ann)}, bo=bo).do("ann", attack, roll)


def slips_a_hold(book, id):
    scene = under_attack(book, "smashing-hold", moves=[id]).take()
    assert scene.do("ann", "smashing-hold", 1).do("bo", id, 10).ann.hold is None


def strikes_up_to_five_times(book, id):
    scene = Drill(book, id, agility=24, presence=24).attack(10).take()
    for _ in range(4):
        scene.next_hit(1).take()
    assert (scene.bo.health, scene.waiting) == (36 - 5 * 6, {"ann": "turn"})
    assert Drill(book, id).beats_a_dodge_by(1).next_hit(1).take().waiting == {"ann": "turn"}


def combo(id, ap, *parts, upgrades=()):
    return {"id": id, "ap": ap, "parts": parts, "upgrades": upgrades}


DRILLS = {
    "maneuvers/throw": lambda b: Drill(b, "throw").hits(av=9, damage=9, ap=3).floors().grapples(),
    "maneuvers/weapon-strike": lambda b: Drill(b, "sword").hits(av=8, damage=9, ap=2).covers(2),
    "maneuvers/blast-knuckle": lambda b: Drill(b, "blast-knuckle").counters("punch").pushes(4),
    "maneuvers/body-missile": lambda b: Drill(b, "body-missile").hits(av=8, damage=10, ap=3).covers(8),
    "maneuvers/dash-punch": lambda b: Drill(b, "dash-punch").hits(av=8, damage=10, ap=3).covers(6),
    "maneuvers/dive-kick": lambda b: Drill(b, "dive-kick").comes("aerial").counters("sweep"),
    "maneuvers/hurl": lambda b: Drill(b, "hurl").grapples().floors().pushes(2),
    "maneuvers/justice-fist": lambda b: Drill(b, "justice-fist").counters("punch").floors(),
    "maneuvers/power-throw": lambda b: Drill(b, "power-throw").hits(av=8, damage=12, ap=3).grapples().floors(),
    "maneuvers/leaping-power-throw": lambda b: Drill(b, "leaping-power-throw").grapples().floors().comes("aerial"),
    "maneuvers/rising-kick": lambda b: Drill(b, "rising-kick").comes("aerial").counters("dive-kick"),
    "maneuvers/rising-uppercut": lambda b: Drill(b, "rising-uppercut").comes("aerial").counters("dive-kick").floors(),
    "maneuvers/sliding-grapple": lambda b: Drill(b, "sliding-grapple").grapples().floors().comes("crouching"),
    "maneuvers/sweep": lambda b: Drill(b, "sweep").floors().comes("crouching"),
    "maneuvers/fist-sweep": lambda b: Drill(b, "fist-sweep").floors().comes("crouching"),
    "maneuvers/final-murder": lambda b: (
        Drill(b, "final-murder").hits(av=8, damage=16, ap=4, super=10).grapples().floors()
    ),
    "maneuvers/rapid-strikes": lambda b: strikes_up_to_five_times(b, "rapid-strikes"),
    "maneuvers/spinning-multi-kick": lambda b: strikes_up_to_five_times(b, "spinning-multi-kick"),
    "maneuvers/jump": lambda b: jumps(b, "jump", 5),
    "maneuvers/super-jump": lambda b: jumps(b, "super-jump", 8, moves=["super-jump"]),
    "maneuvers/move-boost": lambda b: Drill(b, "kick", add=("move-boost",)).hits(av=8, damage=7, ap=3).covers(5),
    "maneuvers/power-attack": lambda b: (
        Drill(b, "power-attack", "kick", add=("power-attack",)).hits(av=6, damage=12, ap=3).covers(1).pushes(2)
    ),
    "maneuvers/mega-attack": lambda b: Drill(b, "ki-blast", {"id": "mega-attack", "of": "ki-blast"}).hits(
        av=10, damage=20, ap=4, ki=5, super=10
    ),
    "upgrades/charging": lambda b: Drill(b, upgraded("ki-blast", "charging"), add=("charging",)).hits(
        av=10, damage=13, ap=4, ki=5
    ),
    "upgrades/ki-burst": lambda b: (
        Drill(b, upgraded("ki-blast", "ki-burst")).hits(av=10, damage=13, ap=3, ki=5).covers(3)
    ),
    "upgrades/geyser": lambda b: Drill(b, upgraded("ki-blast", "geyser")).covers(1).counters("dive-kick"),
    "upgrades/homing": lambda b: Drill(b, upgraded("ki-blast", "homing")).hits(av=12, damage=10, ap=3, ki=5),
    "upgrades/powerful-blast": lambda b: Drill(b, upgraded("ki-blast", "powerful-blast")).hits(
        av=10, damage=14, ap=3, ki=10
    ),
    "upgrades/whirlwind": lambda b: Drill(b, upgraded("ki-blast", "whirlwind")).floors(),
    "upgrades/diving": lambda b: Drill(b, upgraded("body-missile", "diving")).comes("aerial").counters("punch"),
    "upgrades/rising": lambda b: Drill(b, upgraded("body-missile", "rising")).comes("aerial").counters("dive-kick"),
    "upgrades/accurate": lambda b: Drill(b, upgraded("kick", "accurate")).hits(av=10, damage=7, ap=2),
    "upgrades/powerful": lambda b: Drill(b, upgraded("kick", "powerful")).hits(av=8, damage=11, ap=3),
    "upgrades/swift": lambda b: Drill(b, upgraded("kick", "swift")).covers(5),
    "upgrades/knock-down": lambda b: Drill(b, upgraded("kick", "knock-down")).floors(),
    "upgrades/counter-standing": lambda b: Drill(b, upgraded("kick", "counter-standing")).counters("punch"),
    "upgrades/counter-crouching": lambda b: Drill(b, upgraded("kick", "counter-crouching")).counters("sweep"),
    "upgrades/counter-aerial": lambda b: Drill(b, upgraded("kick", "counter-aerial")).counters("dive-kick"),
    "traits/super-battery": lambda b: Drill(b, "kick").hits(av=8, damage=7, ap=2),  # her bar holds 40
}
SCENARIOS |= DRILLS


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


@scenario("upgrades/bigger-combo")
def a_bigger_combo_costs_more(book):
    Drill(book, combo("combo", 3, "punch", "kick", upgrades=["bigger-combo"])).hits(av=9, damage=6, ap=4)
    Drill(book, combo("super-combo", 4, "kick", upgrades=["bigger-combo"])).hits(av=8, damage=7, ap=5, super=10)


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


@scenario("upgrades/aura")
def an_aura_reaches_everyone_next_to_you(book):
    drill = Drill(book, upgraded("ki-blast", "aura")).covers(1)
    places = {"bo": {"at": (4, 0)}, "cy": {"at": (6, 0), "side": "ann"}, "di": {"at": (7, 0)}}
    scene = Scene(book, floor=CORRIDOR, ann=drill.ann | {"at": (5, 0)}, **places)
    scene.do("ann", "ki-blast", 5).take("bo").take("cy")
    assert (scene.bo.health, scene.cy.health, scene.di.health, scene.waiting) == (26, 26, 36, {"ann": "turn"})


@scenario("upgrades/freeze")
def the_frozen_cannot_defend_until_they_gain_ap(book):
    scene = Drill(book, upgraded("ki-blast", "freeze")).attack(ap=-1).take()
    assert (scene.bo.health, scene.bo.ap) == (29, 0)
    scene.do("ann", "punch", 1).refuses("frozen", "bo", "dodge", 10)
    assert scene.take().next_round().do("ann", "punch", 1).do("bo", "dodge", 10).bo.health == 23


@scenario("upgrades/physical")
def a_physical_blast_is_blocked_and_soaked_like_a_strike(book):
    scene = Drill(book, upgraded("ki-blast", "physical")).attack(traits=["body-hardening"])
    assert scene.do("bo", "block", 10).bo.health == 36 - (12 // 4 - 1)


@scenario("upgrades/knock-back")
def knock_back_is_light_and_then_heavy(book):
    Drill(book, upgraded("kick", "knock-back")).pushes(2)
    Drill(book, upgraded("hurl", "knock-back")).pushes(4)


@scenario("upgrades/ex")
def an_ex_move_hits_harder_and_tests_a_grip(book):
    drill = Drill(book, upgraded("dash-punch", "ex"), add=("ex",)).hits(av=8, damage=15, ap=3, super=5)
    assert drill.attack(moves=["sword"]).take().do("bo", do="roll", roll=3).bo.hands == ()  # 11 against 12


@scenario("upgrades/super-counter")
def a_super_counter_meets_anything(book):
    drill = Drill(book, upgraded("dash-punch", "super-counter"), add=("super-counter",))
    drill.counters("sweep", "throw", "ki-blast")
    scene = Scene(book, bo=drill.ann).do("ann", "punch", 5).do("bo", drill.use, 5, add=drill.add, as_="counter")
    assert (scene.ann.health, scene.bo.health, scene.bo.super) == (26, 36, 30)
    Scene(book, ann=drill.ann).refuses("cannot be added", "ann", drill.use, 5, add=drill.add)


@scenario("traits/air-block")
def air_block_allows_an_abort_in_the_air(book):
    scene = Scene(book, ann={"traits": ["air-block"]}).do("ann", "jump").do("ann", "punch", 1)
    assert scene.do("bo", "punch", 9, as_="counter").do("ann", "block", 10, as_="abort").ann.health == 35


@scenario("traits/ambidexterity")
def either_hand_will_do(book):
    scene = Scene(book, ann={"moves": ["sword", "knife"], "traits": ["ambidexterity"], "hands": ("sword", "knife")})
    assert scene.do("ann", "knife", 5).total == 13


@scenario("traits/aura-hardening")
def aura_hardening_soaks_ki(book):
    assert under_attack(book, "ki-blast", traits=["aura-hardening"]).do("bo", "dodge", 5).bo.health == 27


@scenario("traits/body-hardening")
def body_hardening_soaks_all_but_clean_hits(book):
    assert under_attack(book, traits=["body-hardening"]).do("bo", "dodge", 1).bo.health == 31
    assert under_attack(book, roll=6, traits=["body-hardening"]).do("bo", "dodge", 1).bo.health == 30


@scenario("traits/desperation")
def desperation_cheapens_one_super_a_round(book):
    scene = Scene(book, ann={"moves": ["super-burn"], "traits": ["desperation"], "super": 10, "health": 9})
    assert scene.do("ann", "super-burn").ann.super == 5
    scene.refuses("needs 10 Super", "ann", "super-burn")
    assert scene.next_round().do("ann", "super-burn").ann.super == 0


@scenario("traits/energy-block")
def energy_block_stops_ki(book):
    assert under_attack(book, "ki-blast", traits=["energy-block"]).do("bo", "block", 10).bo.health == 34


@scenario("traits/fast-healing")
def fast_healing_doubles_the_first_hour(book):
    sheet = entrant("ann", book, traits=["fast-healing"]).sheet
    assert rested(sheet, Pools(1, 0), Rules.of(book), minutes=HOUR) == Pools(9, 24)


@scenario("traits/oversized-weapon")
def an_oversized_weapon_needs_no_strength(book):
    assert Drill(book, "greatsword", traits=["oversized-weapon"]).attack().total == 7 + 5


@scenario("traits/super-boosting")
def extra_super_buys_enhancements(book):
    drill = Drill(book, "final-murder", traits=[*BATTERIES, "super-boosting"])
    scene = Scene(book, ann=drill.ann).do("ann", "final-murder", 5, amount=2)
    assert (scene.total, scene.ann.super, scene.take().bo.health) == (15, 10, 16)


@scenario("traits/super-finesse")
def super_finesse_takes_a_check_in_place_of_super(book):
    def tries(check):
        scene = Scene(book, ann={"moves": ["final-murder"], "traits": ["super-finesse"]})
        return scene.do("ann", "final-murder", 5, check=check)

    assert (tries(6).ann.ap, tries(6).waiting) == (1, {"ann": "turn"})
    assert (tries(7).ann.ap, tries(7).total, tries(7).take().bo.health) == (1, 13, 20)


@scenario("traits/alertness")
def alertness_counts_in_static_initiative(book):
    scene = Scene(book, rules={"static_initiative": True}, bo={"traits": ["alertness"] * 2})
    assert scene.state.order == ("bo", "ann")


@scenario("traits/fading-super")
def only_a_full_bar_fades(book):
    assert Scene(book, ann={"traits": ["fading-super"], "super": 10}).next_round().ann.super == 8


@scenario("traits/grounded")
def the_grounded_cannot_jump(book):
    Scene(book, ann={"traits": ["grounded"]}).refuses("no move", "ann", "jump")


@scenario("traits/reduced-super-limit")
def a_short_bar_fills_sooner(book):
    scene = Scene(book, ann={"moves": ["super-charge"], "traits": ["reduced-super-limit"]})
    assert scene.do("ann", "super-charge", ap=6).ann.super == 5


@scenario("foci/attack")
def each_hit_builds_super_unless_it_cost_some(book):
    scene = Scene(book, ann={"foci": ["attack"] * 2, "moves": ["final-murder"], "super": 8})
    assert scene.do("ann", "punch", 5).take().ann.super == 10
    assert scene.do("ann", "final-murder", 5).take().ann.super == 0


@scenario("foci/cool")
def a_ten_builds_super(book):
    assert Scene(book, ann={"foci": ["cool"]}).do("ann", "punch", 9).take().do("ann", "punch", 10).ann.super == 1


@scenario("foci/damage")
def chip_damage_builds_super_too(book):
    assert under_attack(book, foci=["damage"]).do("bo", "block", 10).bo.super == 1


@scenario("foci/defense")
def defences_build_super_and_twice_against_supers(book):
    assert under_attack(book, foci=["defense"]).do("bo", "dodge", 10).bo.super == 1
    assert under_attack(book, "final-murder", ann={"super": 10}, foci=["defense"]).do("bo", "dodge", 10).bo.super == 2


@scenario("foci/rage")
def taunts_build_rage(book):
    gains = [Scene(book, bo={"foci": ["rage"]}).do("ann", "taunt", roll, against=1).bo.super for roll in (1, 5, 6)]
    assert gains == [0, 1, 2]


@scenario("foci/showmanship")
def showy_hits_build_super_before_an_audience(book):
    def gain(audience, roll):
        scene = Scene(book, audience=audience, ann={"foci": ["showmanship"]})
        return scene.do("ann", "punch", roll).do("bo", "dodge", 1).ann.super

    assert [gain(True, 5), gain(True, 4), gain(False, 5)] == [1, 0, 0]
