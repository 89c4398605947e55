"""Edges, flaws, skills and Super foci."""

from combat.engine import Rules
from combat.engine.rest import HOUR, Pools, rested

from ..dojo import Scene, entrant
from .drills import BATTERIES, Drill, scenario, under_attack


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
