"""Which effects the engine plays on which kind of move. Homebrew outside these lists is refused whole."""

from campaigns.rulebook import MoveEffect as Fx
from characters.rules import Move

_ON_ANY = {Fx.RESETS_DEFENSE, Fx.FINESSE_CHECK, Fx.EX}
_ON_ATTACKS = {
    *_ON_ANY,
    *(Fx.KNOCK_DOWN, Fx.KNOCK_BACK, Fx.HOLD, Fx.AREA, Fx.FREEZE, Fx.PHYSICAL, Fx.ENDS_PRONE),
    *(Fx.COUNTERS_STANDING, Fx.COUNTERS_CROUCHING, Fx.COUNTERS_AERIAL, Fx.COUNTER_ONLY),
    *(Fx.COUNTERS_STRIKE, Fx.COUNTERS_GRAPPLE, Fx.COUNTERS_KI),
    *(Fx.STRIKES, Fx.EXTRA_STRIKE_EVERY, Fx.MOST_STRIKES),
    *(Fx.PASSES_THROUGH, Fx.IGNORES_OBSTACLES, Fx.OFF_A_JUMP, Fx.CANCELS_BLAST, Fx.DRAWS_WEAPON),
}
_DEFENDS = {Fx.BLOCK, Fx.DODGE, Fx.AGAINST_GRAPPLES, Fx.INTERCEPTS, Fx.REFLECTS}
_ACTS = {Fx.RESETS_DEFENSE, Fx.STAYS_UP, Fx.TAUNTS, Fx.GAINS_SUPER, Fx.SUPER_PER_AP, Fx.BURN_ROUNDS, Fx.BONUS_AP}
_PLAYED = {
    "attack": _ON_ATTACKS,
    "combo": _ON_ATTACKS,
    "defense": {
        *_ON_ANY,
        *_DEFENDS,
        *(Fx.SLIPS_HOLD, Fx.LASTS_ROUND, Fx.SECOND_CHANCE, Fx.PUSHES_BACK, Fx.KNOCK_DOWN, Fx.IGNORES_OBSTACLES),
    },
    "movement": {*_ON_ANY, Fx.JUMP, Fx.JUMP_DAMAGE, Fx.JUMP_AV, Fx.PURSUES, Fx.IGNORES_OBSTACLES, Fx.PASSES_THROUGH},
    "action": {*_ON_ANY, *_ACTS, Fx.ANY_TIME, Fx.DRAINS_SUPER, Fx.BURN_DAMAGE},
}
_NEEDS = {
    Fx.DRAINS_SUPER: Fx.TAUNTS,
    Fx.BURN_DAMAGE: Fx.BURN_ROUNDS,
    Fx.JUMP_DAMAGE: Fx.JUMP,
    Fx.JUMP_AV: Fx.JUMP,
    Fx.EXTRA_STRIKE_EVERY: Fx.STRIKES,
    Fx.MOST_STRIKES: Fx.STRIKES,
}
_CLASHES = ((Fx.ANY_TIME, Fx.TAUNTS), (Fx.STAYS_UP, Fx.TAUNTS), (Fx.SUPER_PER_AP, Fx.BONUS_AP))


def fault_of(move: Move) -> str | None:
    """What the engine cannot play in this move or its parts, or None."""
    return _fault(move) or next(filter(None, map(_fault, move.parts)), None)


def why_unplayable(move: Move) -> str | None:
    fault = fault_of(move)
    return fault and f"the app cannot play this move ({fault}); the GM can charge its AP and set the result"


def _fault(move: Move) -> str | None:
    effects = {effect: amount for effect, amount in move.effects.items() if amount}
    for effect, amount in effects.items():
        lacks_partner = effect in _NEEDS and _NEEDS[effect] not in effects
        if amount < 0 or lacks_partner or effect not in _PLAYED.get(move.kind, ()):
            return f"“{effect.describe(amount)}” does not work on it"
    for one, other in _CLASHES:
        if one in effects and other in effects:
            return f"“{one.describe(effects[one])}” does not go with “{other.describe(effects[other])}”"
    return _lack(move, set(effects))


def _lack(move: Move, effects: set[Fx]) -> str | None:
    if move.av is None and (move.kind in ("attack", "defense") or Fx.TAUNTS in effects):
        return "it has no Action Value"
    if move.damage is None and move.kind == "attack":
        return "it has no damage"
    if move.kind == "combo" and not move.hits:
        return "it has no attacks in it"
    if move.kind == "defense" and effects.isdisjoint(_DEFENDS):
        return "it does not say what it defends against"
    if move.kind == "action" and effects.isdisjoint(_ACTS):
        return "it has no effect with a number"
    hurts = move.damage is not None or Fx.KNOCK_DOWN in effects
    if hurts and move.kind not in ("attack", "combo") and Fx.INTERCEPTS not in effects:
        return "only an attack or an intercept can do harm"
    return None
