from django import template

from combat.engine import View

from ..rules import ID, opposition

register = template.Library()


@register.simple_tag
def tiers() -> list[opposition.Tier]:
    return list(opposition.tiers().values())


@register.simple_tag
def ready_encounter() -> opposition.ReadyEncounter:
    return opposition.ready_encounter()


@register.filter
def cinematic_scene(view: View) -> object:
    return view.scenes[ID]
