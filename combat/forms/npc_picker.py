"""The roster's part of the form that sets a fight up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django import forms

from combat.forms.bot_fields import PlayedByField
from combat.models import Encounter, RosterNpc
from combat.services.npc_seats import NpcPick, secrecy, shown_as

MOST_COPIES = 20
Choices = Sequence[tuple[str, str]]


class SideField(forms.TypedChoiceField):
    """Blank for one who is out. A script fills it in, but it is a text input, which browsers restore after Back."""

    def __init__(self, sides: Choices, initial: int | None = None) -> None:
        widget = forms.TextInput({"hidden": True})
        super().__init__(choices=sides, coerce=int, empty_value=None, required=False, widget=widget, initial=initial)


@dataclass(frozen=True)
class NpcRow:
    entry: RosterNpc
    side: forms.BoundField
    count: forms.BoundField
    shown: forms.BoundField
    bot: forms.BoundField


class NpcPicker:
    """Gives `form` a side, a count, what players see and who plays them, for each NPC."""

    def __init__(
        self, form: forms.Form, entries: Sequence[RosterNpc], plan: Encounter | None, sides: Choices, shown: Choices
    ) -> None:
        self.form, self.entries = form, entries
        seats = list(plan.seats.all()) if plan else []
        for entry in entries:
            own = [seat for seat in seats if seat.npc_id == entry.pk]
            form.fields[f"npc-side-{entry.pk}"] = SideField(sides, own[0].side if own else None)
            form.fields[f"npc-count-{entry.pk}"] = forms.IntegerField(
                min_value=1,
                max_value=MOST_COPIES,
                required=False,
                initial=len(own) or 1,
                widget=forms.NumberInput({"aria-label": f"How many of {entry}"}),
            )
            form.fields[f"npc-shown-{entry.pk}"] = forms.ChoiceField(
                choices=shown,
                required=False,
                initial=shown_as(own[0]) if own else None,
                widget=forms.Select({"aria-label": f"What players see of {entry}"}),
            )
            form.fields[f"npc-bot-{entry.pk}"] = PlayedByField.in_a_list(
                entry, None, initial=own[0].bot if own else None
            )

    def rows(self) -> Iterator[NpcRow]:
        for entry in self.entries:
            yield NpcRow(entry, *(self.form[f"npc-{part}-{entry.pk}"] for part in ("side", "count", "shown", "bot")))

    @property
    def picks(self) -> list[NpcPick]:
        picks, data = [], self.form.cleaned_data
        for row in self.rows():
            if side := data[row.side.name]:
                count, shown = data[row.count.name] or 1, secrecy(data[row.shown.name])
                picks.append(NpcPick(row.entry, side, count, *shown, bot=data[row.bot.name]))
        return picks
