from typing import Any

from django import template

from campaigns.rulebook import Rulebook
from characters.rules import Build
from characters.rules.loadout import Loadout
from characters.rules.plugins import ModuleItem
from thrash_site.modules.dojo.rules import advancement, rolled, schema, student

from ..forms import RollFighterForm
from ..rules.settings import settings_in
from ..rules.sheet import PLUGIN

register = template.Library()
register.filter("dan", student.ordinal)


@register.simple_tag
def dojo_tracks(build: Build, rulebook: Rulebook) -> list[advancement.StyleTrack]:
    """Their progress in each style that they have joined."""
    learner = PLUGIN.student(Loadout(build, rulebook))
    return [advancement.track(learner, learner.styles[id], {}) for id in learner.dans]


@register.simple_tag
def dojo_rolls(build: Build, rulebook: Rulebook, form: RollFighterForm | str) -> dict[str, Any] | None:
    """What the builder shows of the d100 table. None if there is nothing to roll or take back."""
    data, allowed = PLUGIN.data(build), settings_in(rulebook).rolled_fighters
    if not (allowed or data.dice or data.art_die):
        return None
    ranks = rolled.ranks(data, Loadout(build, rulebook))
    names = {id: data.main if id == rolled.FIGHTING else id for id in schema.rows() if data.dice}
    return {
        "allowed": allowed,
        "form": form or RollFighterForm(None, rulebook, data.main),
        "results": [(name.title(), data.dice[id], ranks[name]) for id, name in names.items()],
        "art": data.art_die and student.art_for(data.art_die),
        "art_die": data.art_die,
    }


@register.inclusion_tag("modules/dojo/learn.html", takes_context=True)
def learn_button(
    context: template.Context, ware: ModuleItem | None, verb: str, at: str, of: str = ""
) -> dict[str, Any]:
    """Missing Advances are bought on the way, so the button names the Destiny that it will take."""
    fighter, balance, currency = context["fighter"], context["balance"], context["currency"]
    if not (ware and context["may_learn"]):
        return {}
    price = 0 if fighter.is_npc else ware.price
    held = min(price, balance.advances)
    destiny = (price - held) * currency.destiny
    paid = [*[currency.amount(held)] * bool(held), *[f"{destiny} Destiny"] * bool(destiny)]
    short = f"needs {currency.amount(price)}" if destiny > balance.destiny else None
    look = {"verb": verb, "of": of, "at": at, "cost": " and ".join(paid), "why_not": ware.why_not or short}
    sent = {"destiny": destiny, "seen": balance.last_row, "csrf_token": context["csrf_token"]}
    return {"ware": ware, "fighter": fighter, **sent, **look}
