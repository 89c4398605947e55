"""A tap on a choice, and standing orders."""

from contextlib import suppress
from dataclasses import replace
from typing import Any
from uuid import UUID, uuid5

from django import forms
from django.http import QueryDict

from campaigns.errors import Refused
from campaigns.idempotency import OnceForm
from combat import engine
from combat.engine.actions import LONGEST_TEXT
from combat.engine.prompts import prompt_id
from combat.forms.floor_fields import HexField
from combat.screen.pads import takes_aim
from combat.selectors import FightContext
from thrash_site.forms import ChoiceCard, ChoiceCards

OUT_OF_DATE = "That tap did not arrive whole. Reload the page and try again."
DIE = "die-"
SPEND = "spend-"
PRICE = "price-"  # by choice: the Destiny that its button showed
MOST_ADD_ONS = 20
MOST_NUMBERS = 20  # of dice, of spends and of prices


def _number(what: str) -> forms.IntegerField:
    wrong = f"{what} must be a whole number from 0 to 999."
    messages = dict.fromkeys(("invalid", "min_value", "max_value"), wrong)
    return forms.IntegerField(required=False, min_value=0, max_value=999, error_messages=messages)


class ChoiceForm(forms.Form):
    """Checks only the shape of a tap. Whether it is allowed is for the engine to say."""

    choice = forms.CharField(max_length=200, strip=False, error_messages={"required": OUT_OF_DATE})
    prompt = forms.IntegerField(min_value=0, error_messages={"required": OUT_OF_DATE, "invalid": OUT_OF_DATE})
    aim = forms.CharField(max_length=100, required=False)  # the pad's target, for any choice that takes one
    on = forms.CharField(max_length=100, required=False)  # this choice's own
    to = HexField(required=False)
    amount = _number("The amount")
    dig = _number("Destiny")
    text = forms.CharField(max_length=LONGEST_TEXT, required=False)

    def __init__(self, data: QueryDict, fight_context: FightContext, key: str) -> None:
        super().__init__(data)
        self.fight_context, self.fighter_key = fight_context, key
        self.add = tuple(data.getlist("add")[:MOST_ADD_ONS])
        for prefix, what in ((DIE, "A die"), (SPEND, "An amount"), (PRICE, "A price")):
            for name in [name for name in data if name.startswith(prefix)][:MOST_NUMBERS]:
                self.fields[name] = _number(what)

    def _numbers(self, prefix: str) -> dict[str, int]:
        given = ((name, number) for name, number in self.cleaned_data.items() if number is not None)
        return {name.removeprefix(prefix): number for name, number in given if name.startswith(prefix)}

    def check(self) -> None:
        for messages in self.errors.values():
            raise Refused(str(messages[0]))

    def check_price(self, action: engine.Action) -> None:
        """Another target, or a ruling that the page has yet to show, can make a choice dearer than its button said."""
        state, shown = self.fight_context.state, self._numbers(PRICE).get(self.cleaned_data["choice"])
        if shown is None or action.prompt != prompt_id(state, action.by):
            return
        with suppress(engine.Refused):
            choice = engine.preview(state, action)
            if choice.legal and choice.cost.destiny > shown:
                price = f"{choice.label} would cost {choice.cost.destiny} Destiny, not {shown}"
                raise Refused(f"{price}, so nothing was spent. Open it with the three dots to pay that.")

    @property
    def action(self) -> engine.Action:
        """From the fields that are valid. A choice is given no target, dice or spends that it has no use for."""
        data, state = self.cleaned_data, self.fight_context.state
        action = replace(
            engine.action_for(state, self.fighter_key, data["choice"]),
            prompt=data["prompt"],
            on=data.get("on") or None,
            to=data.get("to"),
            add=self.add,
            amount=data.get("amount"),
            dig=data.get("dig") or 0,
            spend=self._numbers(SPEND),
            text=data.get("text", ""),
        )
        typed = self._numbers(DIE)
        with suppress(engine.Refused):  # `apply` will say why, and can tell a stale tap from a wrong one
            choice = engine.preview(state, action)
            heads_for_it = choice.target_optional and any(each.key == data.get("aim") for each in choice.targets)
            aim = data.get("aim") if takes_aim(choice) or heads_for_it else None
            dice = {die.name: typed[die.name] for die in choice.dice if die.name in typed}
            spend = {each.id: each.chosen for each in choice.spends if each.id in action.spend}
            return replace(action, on=action.on or aim or None, dice=dice, spend=spend)
        return action

    @property
    def key(self) -> UUID:
        """A prompt is answered once, so one person sending the same answer to it is the same tap.

        Deriving the key lets a pushed pad stay the same HTML for as long as its question stands.
        """
        tap = (self.fight_context.member.user_id, self.fighter_key, self.add, sorted(self.cleaned_data.items()))
        return uuid5(self.fight_context.encounter.pk, ascii(tap))


class OrdersForm(OnceForm):
    own_dice = forms.TypedChoiceField(
        label="Dice",
        choices=[
            ("False", ChoiceCard("App dice", "The app rolls for you.")),
            ("True", ChoiceCard("Typed dice", "Roll your own, and type what it shows.")),
        ],
        coerce=lambda value: value == "True",
        widget=ChoiceCards,
    )
    defense = forms.TypedChoiceField(
        label="When attacked",
        required=False,
        empty_value=None,
        help_text="The app rolls a defence that you do not tap, even if you have chosen typed dice.",
    )
    ask_to_dig = forms.BooleanField(label="Ask me about digging deep", required=False)
    ask_to_react = forms.BooleanField(label="Ask me about aborts, second chances and breakfalls", required=False)
    roll_initiative = forms.BooleanField(label="Roll my initiative for me", required=False)
    end_spent_turn = forms.BooleanField(label="End my turn when nothing is left to do", required=False)

    def __init__(self, data: QueryDict | None, fighter: engine.FighterView, *, own_flow: bool = False) -> None:
        assert fighter.secrets
        self.standing = fighter.secrets.orders
        super().__init__(data, initial=vars(self.standing), auto_id="orders-%s")
        defense: Any = self.fields["defense"]
        defense.choices = [
            ("", "Ask me"),
            ("best", "Always use my best free defence"),
            *((key, f"Always use {name}") for key, name in fighter.secrets.defenses),
            ("take", "Always take it"),
        ]
        if own_flow:  # the other orders stay as they are, for the next ordinary fight
            self.fields = {name: self.fields[name] for name in ("once", "own_dice", "roll_initiative")}
            self.fields["roll_initiative"].label = "Make the roll that opens each round for me"

    @property
    def orders(self) -> engine.Orders:
        return replace(self.standing, **{name: value for name, value in self.cleaned_data.items() if name != "once"})
