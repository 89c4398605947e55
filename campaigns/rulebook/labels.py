"""What the schema's fields are called at the table, and which effects suit which entries."""

from .effects import FighterEffect, MoveEffect
from .schema import Focus, Trait

_LABELS = {
    "summary": "In one line",
    "ap": "AP",
    "ki": "Ki",
    "av": "Action Value",
    "type": "Kind of attack",
    "technique": "Also needs a rank in",
    "least_super_limit": "Needs a Super Limit of",
    "per_use": "Chosen and paid for at each use",
    "repeats": "A maneuver may take it more than once",
    "least_strength": "Minimum Strength",
    "no_move": "Allows no Move",
    "stacks": "May be taken more than once",
    "bonus": "Check bonus per rank",
    "narrow_bonus": "Check bonus if taken for just one thing",
    "excludes": "Does not go with",
    "asks": "Question for the player",
    "super_limit": "Super Limit",
    "traits": "Free traits",
    "maneuvers": "Free maneuvers",
    "banned_tiers": "Has no maneuvers that are",
    "banned_upgrades": "Upgrades not allowed",
    "bans_ki": "No Ki maneuvers",
    "ap_gain": "AP each round",
    "ap_cap": "Most AP held",
    "adjustment": "Worth in support traits",
    "stack_cap": "Most ranks of a skill or edge",
    "upgrade_cap": "Upgrades per maneuver",
    "divisor": "Divided by",
    "most_repeats": "Most uses of one maneuver",
    "most_quick_parts": "Most parts that cost 2 AP",
    "most_times_own_ap": "Most room, as a multiple of its AP",
    "part_damage": "Damage added to each part",
    "part_move": "Move added to each part",
    "ids": "Only these maneuvers",
    "not_ids": "Never these maneuvers",
    "kinds": "Only these kinds",
    "tiers": "Only these tiers",
    "types": "Only these attacks",
    "adds": "Only if its damage adds",
}
CHANGE_LABELS = {"holds": "Room in a combo", "posture": "Posture becomes", "reach": "Reach becomes"}
REFERS_TO = {
    "technique": "techniques",
    "weapon": "weapons",
    "excludes": "traits",
    "traits": "traits",
    "foci": "foci",
    "maneuvers": "maneuvers",
    "banned_upgrades": "upgrades",
    "ids": "maneuvers",
    "not_ids": "maneuvers",
    "adds": "attributes",
}

_M = MoveEffect
_BY_KIND = {
    "defense": (
        *(_M.BLOCK, _M.DODGE, _M.AGAINST_GRAPPLES, _M.SLIPS_HOLD, _M.LASTS_ROUND, _M.SECOND_CHANCE),
        *(_M.PUSHES_BACK, _M.INTERCEPTS, _M.REFLECTS, _M.RESETS_DEFENSE),
    ),
    "movement": (_M.JUMP, _M.JUMP_DAMAGE, _M.JUMP_AV, _M.PURSUES, _M.IGNORES_OBSTACLES, _M.RESETS_DEFENSE),
    "action": (
        *(_M.ANY_TIME, _M.RESETS_DEFENSE, _M.STAYS_UP, _M.TAUNTS, _M.DRAINS_SUPER, _M.GAINS_SUPER),
        *(_M.SUPER_PER_AP, _M.BURN_ROUNDS, _M.BURN_DAMAGE, _M.BONUS_AP),
    ),
}
_NOT_FOR_ATTACKS = {_M.EX, _M.FINESSE_CHECK, _M.DRAWS_WEAPON}.union(*_BY_KIND.values())


def label(name: str) -> str:
    return _LABELS.get(name) or name.replace("_", " ").capitalize()


def word(value: str) -> str:
    return {"defense": "Defence", "enhanced": "Enlarged move"}.get(value, value.capitalize())


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def effect_label(effect: MoveEffect | FighterEffect) -> str:
    if effect is MoveEffect.KNOCK_BACK:
        return "Knock-back: 1 is light, 2 heavy"
    return sentence(effect.describe("N"))


def move_effects(kind: str) -> tuple[MoveEffect, ...]:
    """The effects to offer for a maneuver of this kind."""
    if kind == "attack":
        return tuple(effect for effect in MoveEffect if effect not in _NOT_FOR_ATTACKS)
    return _BY_KIND.get(kind, ())


def fighter_effects(entry: Trait | Focus) -> tuple[FighterEffect, ...]:
    if isinstance(entry, Focus):
        return tuple(effect for effect in FighterEffect if effect.startswith(("super-on-", "super-from-")))
    return () if entry.kind == "hook" else tuple(FighterEffect)
