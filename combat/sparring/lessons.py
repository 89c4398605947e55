"""The two fighters of the guided first fight: the learner, and a teacher who is easy to beat."""

from dataclasses import replace

from characters.rules import Sheet
from combat import engine
from combat.engine.bots import Bot
from combat.models import Seat

from .partners import Double

TEACHER_AP = 2
BLOWS_TO_LOSE = 12  # how many of the teacher's a learner can take
BLOWS_TO_WIN = 2  # of the learner's strongest plain move, besides a super


def _damage(sheet: Sheet, *, supers: bool) -> list[int]:
    moves = (each for each in sheet.moves.values() if each.kind == "attack" and (each.tier == "super") == supers)
    return [sum(hit.damage.total for hit in move.hits if hit.damage) for move in moves]


def can_learn(sheet: Sheet) -> bool:
    """Whether a fighter has all that the lessons need. One who has not is lent a quick start."""
    return sheet.health.total > 0 and sheet.super_limit.total > 0 and any(_damage(sheet, supers=True))


def classroom(learner: Double, rules: engine.Rules) -> tuple[Double, Double]:
    """The learner with a full Super bar, and a teacher cut to their size, who attacks once a round and lasts."""
    sheet = learner.entrant.sheet
    guard = max((move.av.total for move in sheet.moves.values() if move.kind == "defense" and move.av), default=0)
    health = BLOWS_TO_WIN * max(_damage(sheet, supers=False), default=1) + max(_damage(sheet, supers=True), default=0)
    damage = max(1, sheet.health.total // BLOWS_TO_LOSE)
    moves = (
        engine.NpcMove(name="Polite Palm", ap=TEACHER_AP, av=min(999, max(0, guard - 2)), damage=min(99, damage)),
        engine.NpcMove(name="Slow Sidestep", kind="defense", av=min(999, max(0, guard - 5))),
    )
    teacher = engine.Npc(name="Master Ume", moves=moves, health=min(9999, max(1, health)), ap=TEACHER_AP)
    seat = Seat(name=teacher.name, win_quote="Good. Now once more, from the top.")
    seat.bot = Bot(temperament="rushdown")
    ready = replace(learner.entrant, super=sheet.super_limit.total, destiny=0)
    return Double(ready, learner.seat), Double(teacher.entrant("teacher", rules), seat)
