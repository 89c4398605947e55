"""The form that chooses what goes into the chronicle."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.models import Member

from .chronicle import LAST_SESSION, PARTS, Contents


class ChronicleForm(forms.Form):
    part = forms.MultipleChoiceField(
        label="Parts", choices=PARTS.items(), initial=list(PARTS), required=False, widget=forms.CheckboxSelectMultiple
    )
    first = forms.IntegerField(label="From session", min_value=1, max_value=LAST_SESSION, required=False)
    last = forms.IntegerField(label="To session", min_value=1, max_value=LAST_SESSION, required=False)
    secrets = forms.BooleanField(label="With GM-only notes", required=False)

    def __init__(self, data: QueryDict | None, *, member: Member) -> None:
        super().__init__(data)
        if not member.is_gm:
            del self.fields["secrets"]

    def clean(self) -> dict[str, Any]:
        if self.contents.first > self.contents.last:
            self.add_error("last", "The last session comes before the first.")
        return self.cleaned_data

    @property
    def contents(self) -> Contents:
        data = self.cleaned_data
        parts = frozenset(data.get("part") or PARTS)
        return Contents(parts, data.get("first") or 1, data.get("last") or LAST_SESSION, data.get("secrets", False))
