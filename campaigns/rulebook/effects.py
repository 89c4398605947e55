"""The kinds of effect that a catalogue entry may declare.

An entry gives each effect a number (`true` is 1), and numbers of one kind add up. The sheet and the engine look only at
effects, never at an entry's id, so a homebrew entry works like any other.
"""

from enum import StrEnum
from typing import Self


class Described(StrEnum):
    """Each member is its name in the catalogue, then the phrase that players read, with `{}` for the number."""

    phrase: str

    def __new__(cls, value: str, phrase: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.phrase = phrase
        return member

    @property
    def counts(self) -> bool:
        """Whether the number means anything beyond "it has this"."""
        return "{" in self.phrase

    def describe(self, amount: object) -> str:
        return self.phrase.format(amount)


class MoveEffect(Described):
    # Attacks
    KNOCK_DOWN = "knock-down", "knock-down"
    KNOCK_BACK = "knock-back", "{} knock-back"  # 1 is light, 2 or more heavy
    COUNTERS_STANDING = "counters-standing", "counters standing"
    COUNTERS_CROUCHING = "counters-crouching", "counters crouching"
    COUNTERS_AERIAL = "counters-aerial", "counters aerial"
    COUNTERS_STRIKE = "counters-strike", "counters strikes"
    COUNTERS_GRAPPLE = "counters-grapple", "counters grapples"
    COUNTERS_KI = "counters-ki", "counters Ki attacks"
    COUNTER_ONLY = "counter-only", "only as a counter"
    STRIKES = "strikes", "{} strikes"
    EXTRA_STRIKE_EVERY = "extra-strike-every", "one more per {} Success Points of the first"
    MOST_STRIKES = "most-strikes", "{} strikes at most"
    HOLD = "hold", "holds for up to {} rounds"
    AREA = "area", "hits everyone within {} hex"
    FREEZE = "freeze", "a hit takes {} AP"
    PHYSICAL = "physical", "blocked and soaked like a strike"
    ENDS_PRONE = "ends-prone", "a hit leaves you prone too"
    PASSES_THROUGH = "passes-through", "may end behind the target"
    OFF_A_JUMP = "off-a-jump", "usable off a jump"
    CANCELS_BLAST = "cancels-blast", "cancels another blast"
    DRAWS_WEAPON = "draws-weapon", "starts with the weapon sheathed"
    EX = "ex", "EX"
    FINESSE_CHECK = "finesse-check", "needs Presence + Focus against {}"

    # Defences
    BLOCK = "block", "a block, so chip damage gets through"
    DODGE = "dodge", "a dodge, so no damage gets through"
    AGAINST_GRAPPLES = "against-grapples", "against grapples and holds only"
    SLIPS_HOLD = "slips-hold", "works while held"
    LASTS_ROUND = "lasts-round", "one total for the whole round"
    SECOND_CHANCE = "second-chance", "may follow a failed defence"
    PUSHES_BACK = "pushes-back", "pushes the attacker back"
    INTERCEPTS = "intercepts", "catches a strike of the posture you called"
    REFLECTS = "reflects", "sends a ranged Ki attack back"
    RESETS_DEFENSE = "resets-defense", "clears the defence penalty"

    # Movement
    JUMP = "jump", "leaves you airborne"
    JUMP_DAMAGE = "jump-damage", "+{} damage off it"
    JUMP_AV = "jump-av", "+{} AV off it"
    PURSUES = "pursues", "straight at a foe"
    IGNORES_OBSTACLES = "ignores-obstacles", "ignores obstacles"

    # Everything else
    ANY_TIME = "any-time", "usable at any time"
    STAYS_UP = "stays-up", "stay up when knocked down"
    TAUNTS = "taunts", "opposed by Will × {}"
    DRAINS_SUPER = "drains-super", "drains 1 Super per {} Success Points"
    GAINS_SUPER = "gains-super", "gain {} Super"
    SUPER_PER_AP = "super-per-ap", "gain {} Super per AP"
    BURN_ROUNDS = "burn-rounds", "lasts {} rounds"
    BURN_DAMAGE = "burn-damage", "attacks do +{} damage and supers are enhanced"
    BONUS_AP = "bonus-ap", "{} AP for attacks this round"

    def describe(self, amount: object) -> str:
        if self is MoveEffect.KNOCK_BACK:
            amount = "light" if str(amount) == "1" else "heavy"
        return self.phrase.format(amount)


class FighterEffect(Described):
    # Edges and flaws, per rank
    AIR_BLOCK = "air-block", "blocks while airborne"
    ENERGY_BLOCK = "energy-block", "blocks Ki attacks"
    AURA_HARDENING = "aura-hardening", "{} less damage from Ki attacks"
    BODY_HARDENING = "body-hardening", "{} less damage from other attacks"
    DESPERATION = "desperation", "at a quarter Health, the round's first Super cost is {} lower"
    DOUBLE_FOCUS = "double-focus", "may take one focus twice"
    FOCUS_SLOTS = "focus-slots", "{} to focus slots"
    FAST_HEALING = "fast-healing", "heals Stamina × {} more at each rest"
    OVERSIZED_WEAPON = "oversized-weapon", "ignores one weapon's minimum Strength"
    AMBIDEXTROUS = "ambidextrous", "no off-hand penalty"
    SUPER_LIMIT = "super-limit", "{} to the Super Limit"
    SUPER_BOOSTING = "super-boosting", "a Super Enhancement per extra {} Super"
    SUPER_FINESSE = "super-finesse", "supers cost AP and a check, not Super"
    FADING_SUPER = "fading-super", "a full bar loses {} Super each round"
    GROUNDED = "grounded", "cannot jump"
    STATIC_INITIATIVE = "static-initiative", "+{} to static initiative"

    # Super foci
    SUPER_ON_HIT = "super-on-hit", "{} Super per hit landed"
    SUPER_ON_TEN = "super-on-ten", "{} Super when an attack's die shows 10"
    SUPER_ON_DAMAGE = "super-on-damage", "{} Super on losing Health"
    SUPER_ON_DEFENSE = "super-on-defense", "{} Super per successful defence"
    SUPER_ON_SUPER_DEFENSE = "super-on-super-defense", "{} Super if that attack cost Super"
    SUPER_ON_TAUNT = "super-on-taunt", "{} Super when taunted"
    SUPER_ON_BAD_TAUNT = "super-on-bad-taunt", "{} Super when taunted badly"
    SUPER_ON_SHOWY_HIT = "super-on-showy-hit", "{} Super per showy hit before an audience"
    SUPER_FROM_GM = "super-from-gm", "up to {} Super from the GM"
