"""Two fighters whose numbers are worked out by hand, and ways to vary them."""

from campaigns.rulebook import Options
from campaigns.rulebook.house import HouseRules
from characters.rules import Build, make_sheet, review

# Finesse (6+5)/2 = 5, Force (3+5)/2 = 4, Precision (6+2)/2 = 4, Health 24+15 = 39, Ki 8+20 = 28.
JUNO = {
    "format": "thrash-fighter/1",
    "name": "Juno Peña",
    "motivation": "hero",
    "attributes": {"agility": 6, "stamina": 4, "strength": 3, "intelligence": 2, "presence": 5, "will": 5},
    "techniques": {"acrobatics": 1, "block": 2, "evade": 6, "focus": 5, "grapple": 1, "kick": 7, "punch": 3},
    "foci": ["attack", "cool"],
    "maneuvers": [
        {"id": "ki-blast", "name": "Sparkler", "upgrades": ["homing"]},
        {"id": "dive-kick"},
        {"id": "combo", "key": "fuse", "name": "Short Fuse", "ap": 3, "parts": ["kick", "dive-kick"]},
        {"id": "mega-attack", "key": "finale", "of": "ki-blast"},
        {"id": "sweep"},
    ],
    "traits": [{"id": "body-hardening", "ranks": 2}, {"id": "spot"}, {"id": "dark-pact", "note": "A fire spirit"}],
}

# Finesse 2, Force 6, Precision 2, Health 54, Ki 28, half Strength 4. He has bought nothing.
OX = {
    "format": "thrash-fighter/1",
    "name": "Ox",
    "attributes": {"agility": 2, "stamina": 7, "strength": 8, "intelligence": 2, "presence": 2, "will": 4},
    "techniques": {"block": 5, "focus": 3, "grapple": 6, "kick": 2, "punch": 5},
}

HOMEBREW = HouseRules(
    entries={
        "maneuvers": {
            "punch": {"damage": "6 + strength/2"},
            "kick-9": {
                "name": "Kick 9, [the] <Last>",
                "summary": "A kick of our own.",
                "tier": "special",
                "ap": 3,
                "av": "best + kick",
                "damage": "9 + strength/2",
                "move": 1,
            },
        },
        "traits": {"juggling": {"name": "Juggling", "summary": "Balls.", "kind": "skill", "stacks": True, "bonus": 3}},
        "upgrades": {"spicy": {"name": "Spicy", "summary": "It stings.", "changes": [{"damage": 1}]}},
    }
)


def juno(**changes):
    return _varied(JUNO, changes)


def ox(**changes):
    return _varied(OX, changes)


def _varied(fighter, changes):
    merged = {key: fighter[key] | value if isinstance(value, dict) else value for key, value in changes.items()}
    return Build.model_validate(fighter | merged)


def rules(house=None, banned=(), **options):
    return ((house or HouseRules()) | HouseRules(banned=banned)).apply(Options(**options))


def sheet_of(build, **options):
    return make_sheet(build, rules(**{"groove": build.groove, **options}))


def codes(build, **options):
    return {problem.code for problem in review(build, rules(**{"groove": build.groove, **options})).problems}


def numbers(move):
    """AP, AV, damage, Move, Ki and Super."""
    return tuple(n and n.total for n in (move.ap, move.av, move.damage, move.move, move.ki, move.super))
