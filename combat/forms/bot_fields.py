"""Choosing a bot, in other forms."""

from typing import Any, Self

from django import forms

from combat.engine.bots import STRENGTHS, TEMPERAMENTS, Bot
from combat.titles import bot_name
from thrash_site.accounts.models import User
from thrash_site.forms import ChoiceCard, ChoiceCards

PERSON = "person"


_BOTS = {f"{strength}:{manner}": Bot(strength, manner) for strength in STRENGTHS for manner in TEMPERAMENTS}


class PlayedByField(forms.ChoiceField):
    """One menu, so that it fits in a list of fighters. It cleans to a `Bot`, or None for the person."""

    def __init__(self, person: str, *, unchanged: str = "", **options: Any) -> None:
        bots = [
            (strength.name, [(value, bot_name(bot)) for value, bot in _BOTS.items() if bot.strength == id])
            for id, strength in STRENGTHS.items()
        ]
        choices = [*([("", unchanged)] if unchanged else []), (PERSON, person), *bots]
        options["initial"] = "" if unchanged else self.value_of(options.get("initial"))
        super().__init__(choices=choices, required=False, **options)

    @classmethod
    def in_a_list(cls, fighter: object, player: User | None, *, initial: Bot | None) -> Self:
        """With no label of its own."""
        widget = forms.Select({"aria-label": f"Who plays {fighter}"})
        return cls(f"Played by {player.username if player else 'you'}", initial=initial, widget=widget)

    @staticmethod
    def value_of(bot: Bot | None) -> str:
        return f"{bot.strength}:{bot.temperament}" if bot else PERSON

    def clean(self, value: Any) -> Bot | None:
        return _BOTS.get(super().clean(value))


def _cards(label: str, table: Any, initial: str) -> forms.ChoiceField:
    choices = [(id, ChoiceCard(each.name, each.blurb)) for id, each in table.items()]
    return forms.ChoiceField(label=label, choices=choices, initial=initial, required=False, widget=ChoiceCards)


class BotForm(forms.Form):
    """The same choice with room to explain it."""

    strength = _cards("The bot’s strength", STRENGTHS, Bot().strength)
    temperament = _cards("Its temperament", TEMPERAMENTS, Bot().temperament)

    @property
    def bot(self) -> Bot:
        return Bot(**{name: self.cleaned_data[name] for name in ("strength", "temperament") if self.cleaned_data[name]})
