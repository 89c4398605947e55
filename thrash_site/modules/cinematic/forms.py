from typing import Any

from django import forms
from django.http import QueryDict

from characters.models import Fighter
from combat.engine.gm import MOST_ON_A_GAUGE
from combat.models import RosterNpc
from thrash_site.forms import ChoiceCard, ChoiceCards, MultipleChoiceCards

from .rules import ID
from .rules.fire import FIRE_OPTIONS
from .rules.opposition import is_extra, tiers
from .rules.sheet import PLUGIN


def _number(label: str, usual: str, help_text: str = "") -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": usual})
    return forms.IntegerField(
        label=label, min_value=0, max_value=MOST_ON_A_GAUGE, required=False, widget=widget, help_text=help_text
    )


class GiftsForm(forms.Form):
    """The GM's Fire and Grit settings for a full fighter."""

    def __init__(self, data: QueryDict | None, fighter: Fighter) -> None:
        super().__init__(data, initial=dict(PLUGIN.data(fighter.build)))
        numbers = {id: number.value for id, number in fighter.rulebook.numbers.items()}
        if fighter.is_npc:
            self.fields["grit"] = _number("Grit", "As Stamina")
        if weapons := [(id, line.name) for id, line in fighter.sheet.weapons.items() if line.owned]:
            self.fields["named_weapons"] = forms.MultipleChoiceField(
                label="Named weapons",
                choices=weapons,
                required=False,
                widget=MultipleChoiceCards,
                help_text=f"One adds {numbers['grit-named-weapon']} to Grit damage, and not {numbers['grit-weapon']}.",
            )
        wares = [(buy, ChoiceCard(option.name, option.summary(numbers))) for buy, option in FIRE_OPTIONS.items()]
        self.fields["discount"] = forms.TypedChoiceField(
            label="A discount on",
            choices=[("", ChoiceCard("Nothing", "the usual prices")), *wares],
            required=False,
            empty_value=None,
            widget=ChoiceCards,
            help_text=f"It costs them {numbers['fire-discount']} Fire less on each attack.",
        )
        self.fields["on_counters"] = forms.MultipleChoiceField(
            label="May buy on a counter",
            choices=[(buy, option.name) for buy, option in FIRE_OPTIONS.items()],
            required=False,
            widget=MultipleChoiceCards,
        )

    def clean_on_counters(self) -> list[str]:
        return list(dict.fromkeys(self.cleaned_data["on_counters"]))

    def clean_named_weapons(self) -> list[str]:
        return list(dict.fromkeys(self.cleaned_data["named_weapons"]))


class TierForm(forms.Form):
    """The GM's Fire and Grit settings for a simplified NPC."""

    tier = forms.TypedChoiceField(
        label="Tier",
        choices=lambda: [("", "None"), *((id, tier.name) for id, tier in tiers().items())],
        required=False,
        empty_value=None,
        help_text="The first three have no Grit or Health. A tier chosen here leaves their moves as they are.",
    )
    full_grit = _number("Grit", "None")
    grit_damage = _number("Base Grit damage", "By Strength", "What their basic hit takes from someone else’s Grit.")

    def __init__(self, data: QueryDict | None, entry: RosterNpc) -> None:
        super().__init__(data, initial=dict(entry.npc.modules.get(ID, {})))

    def clean(self) -> dict[str, Any]:
        if is_extra(self.cleaned_data.get("tier")) and self.cleaned_data.get("full_grit"):
            self.add_error("full_grit", "That tier has no Grit. Empty this, or pick a higher tier.")
        return self.cleaned_data
