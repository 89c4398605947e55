from collections.abc import Iterator

from django import forms
from django.http import QueryDict

from combat.engine.bots import Bot
from combat.selectors import FightContext

from .bot_fields import PlayedByField


class BotHandOverForm(forms.Form):
    """Only what the GM changed is applied, so a player who took over while the drawer was open stays in charge."""

    def __init__(self, data: QueryDict | None, fight_context: FightContext) -> None:
        super().__init__(data, auto_id="%s")
        present = (fight_context.seats.get(each.key) for each in fight_context.view.fighters if each.status != "left")
        self.seats = [seat for seat in present if seat]
        self.npcs = [seat.key for seat in self.seats if not seat.player]
        if len(self.npcs) > 1:
            self.fields["npcs"] = PlayedByField("You", label="All of your fighters", unchanged="Each as set below")
        for seat in self.seats:
            person = seat.player.username if seat.player else "You"
            name = fight_context.state.fighters[seat.key].name  # a copy's number can change as it comes into view
            field = PlayedByField(person, label=name, initial=seat.bot, show_hidden_initial=True)
            self.fields[f"bot-{seat.key}"] = field

    @property
    def changes(self) -> dict[str, Bot | None]:
        return dict(self._changes())

    def _changes(self) -> Iterator[tuple[str, Bot | None]]:
        if self.data.get("npcs"):
            yield from ((key, self.cleaned_data["npcs"]) for key in self.npcs if "npcs" in self.fields)
        for seat in self.seats:
            if (name := f"bot-{seat.key}") in self.data and name in self.changed_data:
                yield seat.key, self.cleaned_data[name]
