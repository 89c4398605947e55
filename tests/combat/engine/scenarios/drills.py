"""What the scenarios share."""

from ..dojo import CORRIDOR, Scene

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
    """Things that many attacks do, tried on the last of `moves`.

    Ann has the moves and 40 Super, and attacks Bo. Other keywords set her up, as in `Drill(book, "hurl", ki=10)`.
    """

    def __init__(self, book, *moves, use=None, add=(), **ann):
        last = moves[-1] if moves else None
        self.use = use or (last if isinstance(last, str) else last["id"])
        self.book, self.add, self.ann = book, add, {"moves": moves, "super": 40, "traits": BATTERIES, **ann}

    def attack(self, roll=5, **bo):
        """The scene once Ann has attacked, before Bo answers. Keywords set Bo up; `.take()` lets the hit land."""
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


def under_attack(book, attack="punch", *, roll=5, ann=(), **bo):
    """Ann's Punch is at 14."""
    return Scene(book, ann={"moves": [attack], **dict(ann)}, bo=bo).do("ann", attack, roll)


def combo(id, ap, *parts, upgrades=()):
    return {"id": id, "ap": ap, "parts": parts, "upgrades": upgrades}
