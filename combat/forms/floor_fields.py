"""The floor's fields in other forms."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from django import forms
from django.template.loader import render_to_string

from combat.engine import Hex
from combat.floor.layout import Layout
from combat.floor.stages import stages
from combat.screen.map_drawing import Map


class HexField(forms.Field):
    """A hex as the map sends it: "3,4"."""

    def to_python(self, value: Any) -> Hex | None:
        if not value:
            return None
        if found := re.fullmatch(r"([0-9]{1,2}),([0-9]{1,2})", value):
            return int(found[1]), int(found[2])
        raise forms.ValidationError("That is not a hex on the map.")


@dataclass(frozen=True)
class StageCard:
    id: str
    name: str
    blurb: str
    thumbnail: str = ""


@cache
def stage_cards() -> tuple[StageCard, ...]:
    cards = [StageCard("", "No map", "Everyone is in reach of everyone.")]
    for id, stage in stages().items():
        thumbnail = render_to_string("combat/floor/thumbnail.html", {"map": Map.of(Layout.of(id), stage.floor)})
        cards.append(StageCard(id, stage.name, stage.blurb, thumbnail))
    return tuple(cards)


class StageField(forms.ChoiceField):
    def __init__(self) -> None:
        choices = [("", "No map"), *((id, stage.name) for id, stage in stages().items())]
        super().__init__(choices=choices, required=False, error_messages={"invalid_choice": "Pick one of the stages."})

    @property
    def cards(self) -> tuple[StageCard, ...]:
        return stage_cards()
