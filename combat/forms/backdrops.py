from django import forms

from combat.backdrops import BACKDROPS


class BackdropField(forms.ChoiceField):
    backdrops = tuple(BACKDROPS.values())

    def __init__(self) -> None:
        choices = [("", "Automatic"), *((each.id, each.name) for each in self.backdrops)]
        errors = {"invalid_choice": "Pick one of the backdrops."}
        super().__init__(choices=choices, required=False, error_messages=errors)


class BackdropForm(forms.Form):
    backdrop = BackdropField()
