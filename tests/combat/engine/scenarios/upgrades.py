"""Upgrades that need a scene of their own."""

from ..dojo import CORRIDOR, Scene
from .drills import Drill, combo, scenario, upgraded


@scenario("upgrades/bigger-combo")
def a_bigger_combo_costs_more(book):
    Drill(book, combo("combo", 3, "punch", "kick", upgrades=["bigger-combo"])).hits(av=9, damage=6, ap=4)
    Drill(book, combo("super-combo", 4, "kick", upgrades=["bigger-combo"])).hits(av=8, damage=7, ap=5, super=10)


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
