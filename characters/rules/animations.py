"""Which animation a move has: the one that was picked for it, or its entry's, or else one that suits its numbers."""

from collections import Counter, defaultdict

from campaigns.rulebook import MoveEffect as Fx
from campaigns.rulebook import Sum, core_rulebook
from campaigns.rulebook.animations import THE_WEAPONS_OWN, AnimationName, animation_names
from campaigns.rulebook.schema import Maneuver, Weapon
from characters.figures.animations import Animation, animation, equipped
from characters.figures.look import Look
from characters.figures.weapons import drawings

from .move import Move

_SHORT_BLAST = 3  # hexes
_RUSH = 4  # hexes of Move
_HEAVY_AP = 4
_BY_EFFECT = {
    "defense": {
        Fx.REFLECTS: "reflect",
        Fx.INTERCEPTS: "catch",
        Fx.AGAINST_GRAPPLES: "break-free",
        Fx.PUSHES_BACK: "push-block",
        Fx.SECOND_CHANCE: "vanish",
        Fx.BLOCK: "block",
    },
    "movement": {Fx.IGNORES_OBSTACLES: "teleport", Fx.JUMP: "jump"},
    "action": {Fx.TAUNTS: "taunt", Fx.STAYS_UP: "breakfall", Fx.RESETS_DEFENSE: "reset-guard", Fx.GAINS_SUPER: "focus"},
}
_PLAINEST = {"defense": "dodge", "movement": "dash", "action": "charge"}


def animation_of(move: Move, *, airborne: bool = False) -> Animation:
    return animation(animation_name(move, airborne=airborne).id)


def animations_of(move: Move, *, airborne: bool = False) -> tuple[Animation, ...]:
    """One for each of `move.hits`."""
    return tuple(animation(each.id) for each in animation_names_of_hits(move, airborne=airborne))


def look_for(look: Look, move: Move) -> Look:
    """The look with the move's weapon in hand."""
    if move.weapon in drawings():
        return look.model_copy(update={"weapon": move.weapon})
    return equipped(look, animation_of(move))


def example_of(entry: Maneuver | Weapon) -> Move:
    """Enough of a move to picture an entry that is on nobody's sheet."""
    if isinstance(entry, Weapon):
        picked = entry.animation or "slash"
        return Move(entry.id, entry.id, entry.name, entry.name, "basic", "attack", weapon=entry.id, animation=picked)
    ranks: dict[str, int] = defaultdict(int)
    return Move(
        key=entry.id,
        id=entry.id,
        name=entry.name,
        title=entry.name,
        tier=entry.tier,
        kind=entry.kind,
        ap=Sum(entry.ap),
        av=entry.av.evaluate(ranks) if entry.av else None,
        move=entry.move.evaluate(ranks) if entry.move else None,
        type=entry.type,
        posture=entry.posture,
        reach=entry.range or 1,
        ranged=bool(entry.range),
        weapon=entry.weapon,
        effects={effect: amount.evaluate(ranks).total for effect, amount in entry.effects.items()},
        animation=entry.animation or "",
    )


def animation_name(move: Move, *, airborne: bool = False) -> AnimationName:
    """A combo has that of its last hit."""
    if move.parts and move.hits:
        return animation_names_of_hits(move, airborne=airborne)[-1]
    names, entry = animation_names(), _entry(move)
    named = names.get(move.animation) or names[_unpicked(move, entry)]
    if move.kind != "attack":
        return named
    if move.weapon and named.armed and not (move.animation and move.id == move.weapon):
        named = names[_of_weapon(move.weapon) if named.armed == THE_WEAPONS_OWN else named.armed]
    if named.heavy and not move.animation and (move.tier == "super" or _has_more_behind_it(move, entry)):
        named = names[named.heavy]
    return names[named.aerial] if named.aerial and (airborne or move.posture == "aerial") else named


def animation_names_of_hits(move: Move, *, airborne: bool = False) -> tuple[AnimationName, ...]:
    """One for each of `move.hits`. A blow that a combo repeats is thrown another way each time."""
    seen: Counter[str] = Counter()
    found = []
    for index, hit in enumerate(move.hits):
        first = named = animation_name(hit, airborne=airborne and index == 0)
        for _ in range(seen[first.id]):
            named = animation_names()[named.again or named.id]
        seen[first.id] += 1
        found.append(named)
    return tuple(found)


def _entry(move: Move) -> Maneuver | None:
    """The book's entry that the move was made from. An NPC's move may share no more than its id with one."""
    entry = core_rulebook().maneuvers.get(move.based_on[-1] if move.based_on else move.id)
    return entry if entry and (entry.kind, entry.type) == (move.kind, move.type) else None


def _unpicked(move: Move, entry: Maneuver | None) -> str:
    if move.kind in _BY_EFFECT:
        by_effect = (id for effect, id in _BY_EFFECT[move.kind].items() if move.effect(effect))
        return (entry and entry.animation) or next(by_effect, _PLAINEST[move.kind])
    if move.type == "ki" or move.ranged:  # upgrades change a blast past recognition
        return _blast(move)
    if move.weapon and move.based_on and move.id == move.weapon:
        return _of_weapon(move.weapon)
    if entry is None or entry.animation is None:
        return _grapple(move) if move.type == "grapple" else _strike(move)
    if entry.animation == "body-missile" and move.posture == "aerial":
        return "rising-missile" if move.effect(Fx.COUNTERS_AERIAL) else "diving-missile"
    return entry.animation


def _has_more_behind_it(move: Move, entry: Maneuver | None) -> bool:
    return entry is not None and move.tier == "basic" and not move.weapon and move.ap.total > entry.ap


def _of_weapon(id: str) -> str:
    weapon = core_rulebook().whole("weapons").get(id)
    return getattr(weapon, "animation", None) or "slash"


def _blast(move: Move) -> str:
    if move.effect(Fx.PHYSICAL) or move.type != "ki":
        return "throw-star"
    if move.reach > _SHORT_BLAST:
        return "fireball"
    if move.effect(Fx.AREA):
        return "nova"
    return "geyser" if move.effect(Fx.COUNTERS_AERIAL) else "ki-burst"


def _grapple(move: Move) -> str:
    tests = {
        "bear-hug": move.effect(Fx.HOLD),
        "slide-tackle": move.posture == "crouching",
        "piledriver": move.posture == "aerial" or move.tier == "super",
        "tackle": move.effect(Fx.ENDS_PRONE),
        "press-throw": move.effect(Fx.KNOCK_BACK),
        "suplex": move.ap.total >= _HEAVY_AP,
    }
    return next((id for id, holds in tests.items() if holds), "shoulder-throw")


def _strike(move: Move) -> str:
    """The first row that holds, and of its pair the punch or the kick."""
    rows = (
        (move.effect(Fx.COUNTERS_AERIAL), "rising-uppercut", "flip-kick"),
        (move.posture == "crouching", "low-punch", "sweep"),
        (move.posture == "aerial" and move.effect(Fx.COUNTERS_CROUCHING), "diving-missile", "dive-kick"),
        (move.posture == "aerial", "jump-punch", "jump-kick"),
        (move.effect(Fx.STRIKES) > 1, "flurry", "whirlwind-kick"),
        (move.effect(Fx.PASSES_THROUGH), "dash-through", "dash-through"),
        (move.effect(Fx.AREA), "ground-pound", "whirlwind-kick"),
        (_rolls(move, "Acrobatics"), "body-missile", "body-missile"),
        (_rolls(move, "Melee"), "slash", "slash"),
        (move.move and move.move.total >= _RUSH, "dash-punch", "jump-kick"),
        (move.ap.total >= _HEAVY_AP, "haymaker", "roundhouse"),
    )
    punch, kick = next((row[1:] for row in rows if row[0]), ("straight", "front-kick"))
    return kick if _rolls(move, "Kick") else punch


def _rolls(move: Move, technique: str) -> bool:
    """An NPC's Action Value is a bare number, so its name is the only clue."""
    words = [move.title, *(part.text for part in (move.av.parts if move.av else ()))]
    return any(technique in text.title().split() for text in words)
