"""The kinds of effect that a form or an art may declare, beyond the numbers and effects of a maneuver.

Each has a number (`true` is 1), and numbers of one kind add up. The sheet and the fight look at these, never at an id.
"""

from campaigns.rulebook.effects import Described


class Twist(Described):
    """An effect of one move. The catalogue lists these under `twists`."""

    HARMLESS = "harmless", "no damage"
    SMASHES = "smashes", "+{} damage to objects"
    POINTS = "points", "+{} Success Points on a hit"
    HEMMED_IN = "hemmed-in", "counters at full AV while {} or more foes are adjacent"
    TWO_FOES = "two-foes", "one roll against two adjacent foes"
    RUN_UP = "run-up", "must move {} hexes"
    ONLY_ATTACK = "only-attack", "the turn's only attack"
    BOTH_LAUNCH = "both-launch", "heavy knock-back if both land"
    GRIP = "grip", "−{} to escape"
    FREE_HAND = "free-hand", "you may Punch without letting go"
    STICKS = "sticks", "+{} AV against that foe until either of you moves"
    BLEEDS = "bleeds", "bleeds {} a round until tended"
    BLINDS = "blinds", "blinds on 1 in {}"
    DRAINS = "drains", "win an art check for −{} to their attack AV and a rank for one of your arts, for 1d10 rounds"
    CATCHES = "catches", "holds the weapon that it stops"
    REDIRECTS = "redirects", "sends a strike into an adjacent hex"


class Knack(Described):
    """An effect that a fighter has at all times. The catalogue lists these under `knacks`."""

    INITIATIVE = "initiative", "+{} initiative"
    HARDENING = "hardening", "body hardening +{}"
    RESISTS = "resists", "+{} on checks against forms and arts"
    ESCAPES = "escapes", "+{} to escape a hold"
    HOLDS = "holds", "your holds are {} harder to escape"
    DISARMS = "disarms", "+{} AV to disarm"
    BREAKS_WEAPONS = "breaks-weapons", "break a caught weapon with Strength × 2 + {}"
    CUTS_ARROWS = "cuts-arrows", "no chip damage from a blocked missile that is slower than a bullet"
    DODGES_MISSILES = "dodges-missiles", "+{} to dodge ranged attacks"
    LESS_CHIP = "less-chip", "{} less chip damage"
    SOFT_LANDING = "soft-landing", "half damage from falls and walls"
    SPRINGS_UP = "springs-up", "stand up for 0 AP"
    FIGHTS_PRONE = "fights-prone", "attack, counter and defend while prone, with no penalty"
    FIGHTS_BLIND = "fights-blind", "only −{} when blind"
    GIANT_KILLER = "giant-killer", "+{} AV on throws against a stronger foe"
    STRIKE_DAMAGE = "strike-damage", "+{} damage on strikes"
    HOLD_DAMAGE = "hold-damage", "+{} damage on holds"
    PIERCES = "pierces", "ignore {} of a foe's hardening"
    RIPOSTE = "riposte", "+{} AV on the next attack after a successful dodge"


class Gift(Described):
    """An effect of a secret art, sized by a `FeatScale` of its rank. The catalogue lists these under `gifts`."""

    SURGE = "surge", "+{} damage on an attack"
    SENSE = "sense", "one thing is free each round"
    DEADLY = "deadly", "unarmed strikes on humanoids count your Strength as {}, or as 1 more than it is"
    FLURRY = "flurry", "once a round a Punch brings {} more, or folds them into itself"
    SOAK = "soak", "soaks {} damage a fight, and half of that comes back when you let go or the fight ends"
    UNSEEN = "unseen", "−{} to checks that track or notice you"
    MASTERY = "mastery", "one skill has a flat +{}"
