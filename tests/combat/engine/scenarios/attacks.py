"""Entries whose whole effect the drills can show."""

from ..dojo import CORRIDOR, Scene
from .drills import SCENARIOS, Drill, upgraded


def jumps(book, id, hexes, *, av=9, moves=()):
    scene = Scene(book, floor=CORRIDOR, ann={"moves": moves, "at": (0, 0)}, bo={"at": (hexes + 2, 0)})
    scene.do("ann", id, on="bo")
    assert scene.ann.at == (hexes, 0)
    assert scene.do("ann", "punch", 5).total == av + 5
    assert scene.take().bo.health == 36 - 8


def strikes_up_to_five_times(book, id):
    scene = Drill(book, id, agility=24, presence=24).attack(10).take()
    for _ in range(4):
        scene.next_hit(1).take()
    assert (scene.bo.health, scene.waiting) == (36 - 5 * 6, {"ann": "turn"})
    assert Drill(book, id).beats_a_dodge_by(1).next_hit(1).take().waiting == {"ann": "turn"}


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
