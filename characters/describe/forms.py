from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django import forms

from campaigns.models import Member
from campaigns.rulebook import Rulebook
from campaigns.rulebook.schema import Maneuver
from characters.forms import WhoseForm
from characters.rules.fan_terms import fan_name
from characters.rules.problems import counted
from characters.rules.ready import style_guides
from characters.rules.ready.descriptions import Choices, Description, archetypes
from thrash_site.forms import ChoiceCard, ChoiceCards

# The moves that fans know best come first.
_FIRST = ("ki-blast", "rising-uppercut", "spinning-multi-kick", "leaping-power-throw", "rising-kick", "dive-kick")


@dataclass(frozen=True, slots=True)
class MoveTile:
    entry: Maneuver
    fan_name: str
    why_not: str | None
    is_chosen: bool


class DescriptionForm(WhoseForm):
    archetype = forms.ChoiceField(
        label="How do they fight?",
        widget=ChoiceCards,
        choices=lambda: [(each.id, ChoiceCard(each.name, each.summary)) for each in archetypes()],
        error_messages={"required": "Pick how they fight."},
    )
    style = forms.ChoiceField(
        label="In what style?",
        error_messages={"required": "Pick a style.", "invalid_choice": "This campaign does not allow that style."},
    )
    moves = forms.MultipleChoiceField(
        required=False, error_messages={"invalid_choice": "One of those moves is not in this campaign's rules."}
    )

    def __init__(self, *args: Any, member: Member, rulebook: Rulebook, level: int, **kwargs: Any) -> None:
        super().__init__(*args, member=member, **kwargs)
        self.choices = Choices(rulebook, level)
        self.styles = {each.id: each for each in style_guides() if not self.choices.why_not_style(each)}
        fields: dict[str, Any] = self.fields
        fields["style"].choices = [(id, each.name) for id, each in self.styles.items()]
        fields["moves"].choices = [(entry.id, entry.name) for entry in self.choices.specials]

    def tiles(self) -> list[MoveTile]:
        """Those that cannot be had come last, and say why."""
        chosen, places = self["moves"].value() or (), {id: place for place, id in enumerate(_FIRST)}
        tiles = (
            MoveTile(entry, fan_name(entry), self.choices.why_not_move(entry), entry.id in chosen)
            for entry in self.choices.specials
        )
        return sorted(tiles, key=lambda tile: (bool(tile.why_not), places.get(tile.entry.id, len(places))))

    def clean_moves(self) -> tuple[Maneuver, ...]:
        entries = tuple(self.choices.rulebook.maneuvers[id] for id in dict.fromkeys(self.cleaned_data["moves"]))
        if reason := next(filter(None, map(self.choices.why_not_move, entries)), None):
            raise forms.ValidationError(reason)
        if len(entries) > self.choices.most_moves:
            raise forms.ValidationError(f"Pick at most {counted(self.choices.most_moves, 'move')}.")
        return entries

    @property
    def description(self) -> Description:
        data = self.cleaned_data
        archetype = next(each for each in archetypes() if each.id == data["archetype"])
        return Description(archetype, self.styles[data["style"]], data["moves"])

    @property
    def query(self) -> str:
        """The query string that fills this form in again."""
        data = self.cleaned_data
        moves = [entry.id for entry in data["moves"]]
        return urlencode({"archetype": data["archetype"], "style": data["style"], "moves": moves}, doseq=True)
