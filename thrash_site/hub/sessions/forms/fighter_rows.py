"""Forms with a row for each fighter."""

from typing import Generic, TypeVar

from django import forms

from campaigns.models import Member
from characters.models import Fighter

Row = TypeVar("Row", bound=forms.Form)


def party(member: Member) -> list[Fighter]:
    """The players' fighters who are in play, with their balances."""
    return Fighter.objects.in_play().filter(is_npc=False).listed_for(member)


def tracking_changes(form: Row, *names: str) -> Row:
    """Have these fields, or all, carry the value that they were shown with, so that an old tab undoes nothing newer."""
    for name in names or form.fields:
        form.fields[name].show_hidden_initial = True
    return form


class FighterRows(forms.Form, Generic[Row]):
    rows: list[tuple[Fighter, Row]]

    def is_valid(self) -> bool:
        return super().is_valid() and all(row.is_valid() for _, row in self.rows)
