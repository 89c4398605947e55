from typing import Any

from django import forms

from campaigns.idempotency import OnceForm
from campaigns.models import Campaign
from characters.models import Fighter
from characters.rules.clock import DAY, HOUR
from combat.services.resting import able_to_rest


class RestForm(OnceForm):
    length = forms.IntegerField(label="How long", min_value=1, max_value=999, initial=1)
    unit = forms.TypedChoiceField(
        label="In", choices=[(1, "minutes"), (HOUR, "hours"), (DAY, "days")], coerce=int, initial=HOUR
    )
    fighters = forms.ModelMultipleChoiceField(
        Fighter.objects.none(),
        required=False,
        error_messages={"invalid_choice": "Someone ticked here cannot rest any more."},
    )

    def __init__(self, data: Any = None, *, campaign: Campaign) -> None:
        super().__init__(data)
        self.hurt = able_to_rest(campaign)
        self.fields["fighters"].queryset = self.hurt  # type: ignore[attr-defined]

    @property
    def minutes(self) -> int:
        """As typed, or the hour that the form starts with."""
        typed = getattr(self, "cleaned_data", {})
        return int(typed.get("length", 1) * typed.get("unit", HOUR))
