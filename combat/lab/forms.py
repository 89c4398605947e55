from itertools import groupby
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.models import Member
from combat.engine.bots import STRENGTHS, Bot
from combat.engine.plugins import plugins_of
from combat.models import Encounter

from . import questions
from .plans import LabPlan


def _strength() -> forms.ChoiceField:
    return forms.ChoiceField(
        label="Bots", choices=[(id, each.name) for id, each in STRENGTHS.items()], initial=Bot().strength
    )


def _fights(label: str, quick: int, fair: int, close: int) -> forms.TypedChoiceField:
    choices = [(quick, f"{quick}: a quick look"), (fair, f"{fair:,}"), (close, f"{close:,}: a close look")]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, initial=fair)


class EncounterForm(forms.Form):
    prefix = "try"

    encounter = forms.ModelChoiceField(Encounter.objects.none(), label="Prepared fight", empty_label=None)
    strength = _strength()
    fights = _fights("Fights", 100, 400, 2000)
    as_they_are = forms.BooleanField(label="Begin as hurt as they are now", required=False)

    def __init__(self, data: QueryDict | None, member: Member) -> None:
        super().__init__(data)
        encounter: Any = self.fields["encounter"]
        encounter.queryset = Encounter.objects.listed_for(member).filter(status=Encounter.Status.PREPARED)
        encounter.error_messages["invalid_choice"] = "That fight has begun, or is gone."
        modules = plugins_of(member.campaign.options.modules)
        self.tactics = {f"{it.id}:{id}": name for it in modules for id, name in it.tactics.items()}
        if self.tactics:
            self.fields["tactic"] = forms.ChoiceField(
                label="The party’s tactic",
                choices=[("", "As each bot sees fit"), *self.tactics.items()],
                required=False,
            )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("tactic") and "strength" in data and not STRENGTHS[data["strength"]].plans:
            self.add_error("tactic", f"{STRENGTHS[data['strength']].name} bots follow no tactic. Pick stronger ones.")
        return data

    @property
    def has_choices(self) -> bool:
        encounter: Any = self.fields["encounter"]
        return bool(encounter.queryset.exists())

    def ask(self) -> tuple[str, LabPlan]:
        chosen = dict(self.cleaned_data)
        plan = chosen.pop("encounter")
        title = f"{plan}: {self.tactics[chosen['tactic']]}" if chosen.get("tactic") else str(plan)
        return title, questions.encounter(plan, **chosen)


class GridForm(forms.Form):
    prefix = "grid"

    cast = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)
    strength = _strength()
    fights = _fights("Fights for each pair", 40, 100, 400)

    def __init__(self, data: QueryDict | None, member: Member, newcomer: str = "") -> None:
        """`newcomer` is the id of a fighter whose draft is to be tried against the party."""
        self.campaign = member.campaign
        self.contenders = questions.contenders(self.campaign)
        party = self._keys(questions.PARTY)
        if (draft := questions.draft_key(newcomer)) in (each.key for each in self.contenders):
            rivals = [key for key in (*party, *self._keys(questions.SENT)) if key not in (newcomer, draft)]
            party = [draft, *(rivals or self._keys(questions.STARTS)[:3])]
        super().__init__(data, initial={"cast": party[: questions.MOST_IN_A_GRID]})
        cast: Any = self.fields["cast"]
        cast.choices = [(each.key, each.name) for each in self.contenders]

    def _keys(self, group: str) -> list[str]:
        return [each.key for each in self.contenders if each.group == group]

    def groups(self) -> list[tuple[str, list[Any]]]:
        """The tick boxes, under their headings."""
        boxes = groupby(zip(self.contenders, self["cast"], strict=True), key=lambda pair: pair[0].group)
        return [(group, [box for _, box in some]) for group, some in boxes]

    def ask(self) -> tuple[str, LabPlan]:
        data = self.cleaned_data
        cast = [each for each in self.contenders if each.key in data["cast"]]
        plan = questions.grid(self.campaign, cast, strength=data["strength"], fights=data["fights"])
        return f"Match-ups of {len(cast)} fighters", plan
