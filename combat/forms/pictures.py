from typing import Any

from django import forms

from campaigns.models import Campaign, Picture
from campaigns.pictures import NewPicture, PictureField
from combat.floor.placement import MOST_HEXES, Placement


class FightPictureForm(forms.Form):
    """A new picture, or one that the campaign has, such as a place's."""

    picture = PictureField(required=False)
    existing = forms.ModelChoiceField(Picture.objects.none(), label="Or one that you have", required=False)

    def __init__(self, *args: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["existing"].queryset = campaign.pictures.owned().order_by("name")  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not (self.errors or "remove" in self.data or self.new):
            self.add_error("picture", "Choose a picture first.")

    @property
    def new(self) -> NewPicture | Picture | None:
        return None if "remove" in self.data else self.cleaned_data["picture"] or self.cleaned_data["existing"]


def _hexes(label: str, least: int) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=least, max_value=MOST_HEXES)


class PlacementForm(forms.Form):
    across = _hexes("Hexes across", 1)
    right = _hexes("Right", -MOST_HEXES)
    down = _hexes("Down", -MOST_HEXES)

    @property
    def placement(self) -> Placement:
        return Placement(**self.cleaned_data)
