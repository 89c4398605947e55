from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from django import forms

from campaigns.models import Campaign
from characters.models import Fighter
from characters.rules.prices import USUAL_AWARD

from .services import Award

MOST_AWARD = 99
REASONS = ("Good gaming", "Role-playing", "Being a fighter", "Helping out")


class AwardForm(forms.Form):
    present = forms.BooleanField(label="Played", required=False)
    destiny = forms.IntegerField(label="Destiny", required=False, min_value=0, max_value=MOST_AWARD)
    reasons = forms.MultipleChoiceField(
        label="For", required=False, choices=[(each, each) for each in REASONS], widget=forms.CheckboxSelectMultiple
    )
    note = forms.CharField(label="Or in your words", required=False, max_length=200)

    def award(self, usual: int, session: int) -> Award | None:
        data = self.cleaned_data
        if not data["present"]:
            return None
        why = "; ".join(filter(None, [", ".join(data["reasons"]).capitalize(), data["note"]]))
        destiny = usual if data["destiny"] is None else data["destiny"]
        return Award(destiny, why or f"Playing session {session}")


class WrapUpForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=1_000_000)
    destiny = forms.IntegerField(
        label="Destiny for everyone",
        help_text="Usually 3 to 8. A number beside a fighter replaces it.",
        min_value=0,
        max_value=MOST_AWARD,
        initial=USUAL_AWARD,
    )
    notes = forms.CharField(
        label="What happened?",
        help_text="Optional. Everyone sees it on the campaign's home page.",
        required=False,
        max_length=5000,
        widget=forms.Textarea(attrs={"rows": 3}),
    )

    def __init__(self, data: Any = None, *, campaign: Campaign, fighters: Sequence[Fighter]) -> None:
        super().__init__(data, initial={"number": campaign.next_session})
        seated = set(campaign.members.values_list("user", flat=True))
        self.rows = [
            (fighter, AwardForm(data, prefix=str(fighter.pk), initial={"present": fighter.owner_id in seated}))
            for fighter in fighters
        ]

    def is_valid(self) -> bool:
        return super().is_valid() and all(row.is_valid() for _, row in self.rows)

    def awards(self) -> Iterator[tuple[UUID, Award]]:
        for fighter, row in self.rows:
            if award := row.award(self.cleaned_data["destiny"], self.cleaned_data["number"]):
                yield fighter.pk, award
