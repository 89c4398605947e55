"""Exact chances and damage, from the dice and from what the viewer may know.

    odds_of(state, choices) -> {choice.id: Odds}    for a pad; a choice that is not legal or has no odds is left out
    odds(state, action) -> Odds | None              for one action, with its target, add-ons, Destiny and typed dice

Both take the real state, and look at it as the fighter's own player unless they are given a `viewer`. No rule is
written down here: the engine plays each result out on a scratch copy, and the dice say how likely each one is.
"""

from combat.engine.chances import Damage, Odds, percent

from .calculation import odds, odds_of

__all__ = ["Damage", "Odds", "odds", "odds_of", "percent"]
