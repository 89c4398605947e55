"""Two legal fighters of power level 1, and quick ways to seat them.

Sora:  Health 36, Ki 24, Super Limit 10; Finesse 5, Force 4, Precision 4; Kick 11 for 7, Punch 10 for 6, Dodge 10.
Gorou: Health 51, Ki 32, Super Limit 10; Finesse 2, Force 6; Punch 13 for 7, Block 13; Body Hardening 1.
"""

from characters.rules import Build
from characters.services import fighters

SORA = Build.model_validate(
    {
        "name": "Sora",
        "motivation": "pride",
        "attributes": {"agility": 6, "stamina": 4, "strength": 4, "intelligence": 2, "presence": 5, "will": 4},
        "techniques": {"acrobatics": 3, "block": 2, "evade": 5, "focus": 4, "grapple": 1, "kick": 6, "punch": 4},
        "foci": ["attack", "defense"],
        "maneuvers": [
            {"id": "ki-blast", "name": "Sky Lantern"},
            {"id": "dive-kick", "name": "Falling Star"},
            {"id": "combo", "name": "Two Step", "ap": 3, "parts": ["punch", "kick"]},
            {"id": "mega-attack", "name": "Festival Night", "of": "ki-blast"},
            {"id": "sweep"},
        ],
        "traits": [{"id": "spot"}, {"id": "dangerous-rival", "note": "Her twin"}, {"id": "poverty"}],
    }
)
GOROU = Build.model_validate(
    {
        "name": "Gorou",
        "motivation": "hero",
        "attributes": {"agility": 3, "stamina": 6, "strength": 7, "intelligence": 2, "presence": 2, "will": 5},
        "techniques": {"block": 6, "evade": 2, "grapple": 7, "kick": 4, "punch": 6},
        "foci": ["attack", "damage"],
        "maneuvers": [
            {"id": "justice-fist", "name": "Temple Bell"},
            {"id": "power-throw"},
            {"id": "final-murder", "name": "Landslide"},
        ],
        "traits": [{"id": "body-hardening"}, {"id": "cooking"}],
    }
)


def draft(member, build=SORA, **changes):
    return fighters.create_fighter(campaign=member.campaign, build=build.replace(**changes), owner=member.user)


def approved(member, build=SORA, **changes):
    """In play, with 5 Destiny."""
    return fighters.approve(fighter=draft(member, build, **changes), by=member.user, allow_problems=True)


def npc(campaign, build=GOROU, **changes):
    return fighters.create_fighter(campaign=campaign, build=build.replace(**changes), is_npc=True)
