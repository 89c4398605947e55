"""A move's role in a fighting-game fan's words, with its icon from static/combat/roles.svg."""

from dataclasses import dataclass
from functools import cache

from django.templatetags.static import static
from django.utils.text import slugify

from characters.rules import Move
from characters.rules.animations import animation_name

COMBO = "combo"


@dataclass(frozen=True, slots=True)
class Role:
    name: str
    icon: str  # an address


@cache
def role_named(name: str) -> Role:
    return Role(name, f"{static('combat/roles.svg')}#{slugify(name)}")


def role_of(move: Move, *, airborne: bool = False) -> Role:
    is_combo = len(move.parts) > 1 and len(move.hits) > 1
    return role_named(COMBO if is_combo else animation_name(move, airborne=airborne).role)
