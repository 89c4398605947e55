"""The forms of the Table page."""

from datetime import timedelta
from typing import Any

from django import forms

from thrash_site.forms import ChoiceCard, ChoiceCards

from .idempotency import OnceForm
from .models import Member

Role = Member.Role

ROLES = {
    Role.PLAYER: "Builds fighters and plays them.",
    Role.SPECTATOR: "Sees what the whole table sees, and changes nothing.",
    Role.CO_GM: "Runs the game with you, and sees every secret.",
}


class InviteForm(OnceForm):
    role = forms.ChoiceField(
        label="It seats", choices=[(Role.PLAYER, "Players"), (Role.SPECTATOR, "Spectators")], required=False
    )
    days = forms.TypedChoiceField(
        label="The link works for",
        choices=[(1, "One day"), (7, "One week"), (30, "One month"), (0, "As long as I leave it")],
        coerce=int,
        initial=7,
    )

    def clean_role(self) -> str:
        return str(self.cleaned_data["role"] or Role.PLAYER)

    @property
    def lifetime(self) -> timedelta | None:
        return timedelta(days=self.cleaned_data["days"]) or None


class RoleForm(forms.Form):
    def __init__(self, data: Any = None, *, seat: Member, by: Member) -> None:
        super().__init__(data, initial={"role": seat.role})
        offered = [role for role in ROLES if role != Role.CO_GM or by.is_head_gm]
        cards = [(role.value, ChoiceCard(role.label, ROLES[role])) for role in offered]
        self.fields["role"] = forms.ChoiceField(label="Role", choices=cards, widget=ChoiceCards)
