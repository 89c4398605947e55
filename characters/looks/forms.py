"""One press in the look editor, and the changes that its page can still undo."""

from typing import Any
from uuid import uuid4

from django import forms
from pydantic import TypeAdapter, ValidationError

from characters.figures import Look
from characters.figures.palettes import PALETTES
from characters.rules import look_changes
from characters.rules.look_changes import Change, Difference

MOST_UNDONE = 20
HISTORY = TypeAdapter(list[dict[str, tuple[str | list[str], str | list[str]]]])
SINGLE_PARTS = [part for part in Look.model_fields if part not in ("extras", "element")]


class LookForm(forms.Form):
    """Each button sends one field: a part, or one of those below."""

    wear = forms.CharField(required=False)
    take_off = forms.CharField(required=False)
    palette = forms.ChoiceField(choices=[(name, name) for name, *_ in PALETTES], required=False)
    element = forms.CharField(required=False)
    surprise = forms.BooleanField(required=False)
    undo = forms.BooleanField(required=False)
    catch_up = forms.BooleanField(required=False)  # changes nothing
    history = forms.CharField(required=False, max_length=50_000)

    def clean_history(self) -> list[Any]:
        try:
            return HISTORY.validate_json(self.cleaned_data["history"] or "[]")
        except ValidationError:
            raise forms.ValidationError("That is not a list of changes.") from None

    @property
    def change(self) -> Change:
        data = self.cleaned_data
        if data["undo"]:
            return look_changes.undo(data["history"][-1] if data["history"] else {})
        if data["surprise"]:
            return look_changes.surprise(uuid4().hex)
        if data["element"]:
            return look_changes.choose_element(data["element"])
        if data["wear"]:
            return look_changes.wear(data["wear"])
        if data["take_off"]:
            return look_changes.take_off(data["take_off"])
        if data["palette"]:
            main, second, accent = next(colours for name, *colours in PALETTES if name == data["palette"])
            return look_changes.choose(main=main, second=second, accent=accent)
        return look_changes.choose(**{part: self.data[part] for part in SINGLE_PARTS if part in self.data})

    def history_after(self, made: Difference) -> list[Difference]:
        history: list[Difference] = self.cleaned_data["history"]
        if self.cleaned_data["undo"]:
            return history[:-1]
        return [*history, made][-MOST_UNDONE:] if made else history
