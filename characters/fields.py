"""Form fields that the apps above share."""

from typing import Any

from django import forms


class SeenField(forms.IntegerField):
    """A number as it stood when the form was drawn, such as a price or the fighter's last ledger row.

    A form that is drawn again carries the new number, so sending it once more goes through.
    """

    widget = forms.HiddenInput

    def __init__(self, now: int) -> None:
        super().__init__(initial=now, required=False, min_value=0, max_value=1_000_000_000)

    def bound_data(self, data: Any, initial: Any) -> Any:
        return initial

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False
