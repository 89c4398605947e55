from itertools import groupby
from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict

from campaigns.models import Member
from combat.forms.bot_fields import BotForm
from combat.forms.floor_fields import StageField

from .partners import fighters_at, partners_for
from .services import PracticeMatch


class MatchForm(BotForm):
    """Every field may be left out, so that a bare button can send it."""

    fighter = forms.TypedChoiceField(label="You play", coerce=UUID, empty_value=None, required=False)
    opponent = forms.ChoiceField(label="Against", required=False)
    stage = StageField()
    guided = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, member: Member, *, asked_for: str = "") -> None:
        super().__init__(data)
        fighters = fighters_at(member)
        own = [each for each in fighters if each.is_run_by(member)]
        own.sort(key=lambda each: (str(each.pk) != asked_for, each.owner_id != member.user_id))
        self.chosen = own[0] if own and (str(own[0].pk) == asked_for or own[0].owner_id == member.user_id) else None
        self.initial["fighter"] = self.chosen.pk if self.chosen else ""
        partners = sorted(partners_for(member, fighters).values(), key=lambda each: (not each.player, each.group))
        fields: Any = self.fields
        fields["fighter"].choices = [*((each.pk, each.name) for each in own), ("", "A borrowed quick start")]
        fields["fighter"].error_messages["invalid_choice"] = "That fighter is not yours to spar with."
        fields["opponent"].error_messages["invalid_choice"] = "That opponent is no longer here. Pick another."
        fields["opponent"].choices = [
            ("", "Surprise me"),
            *(
                (group, [(each.token, each.label) for each in some])
                for group, some in groupby(partners, key=lambda each: each.group)
            ),
        ]

    @property
    def match(self) -> PracticeMatch:
        data = self.cleaned_data
        if data["guided"]:
            return PracticeMatch(data["fighter"], guided=True)
        bot = None if data["opponent"].startswith("player:") else self.bot
        return PracticeMatch(data["fighter"], data["opponent"], bot, data["stage"])
