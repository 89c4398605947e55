from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from uuid import UUID

from django import forms

from campaigns.models import GameSession, Member
from campaigns.once import OnceForm
from characters.models import Fighter, LedgerEntry
from characters.rules.prices import USUAL_AWARD
from characters.services.ledger import REASON_LENGTH
from thrash_site.forms import MultilineField
from thrash_site.hub.fighter_rows import FighterRows, tracking_changes
from thrash_site.hub.sessions.forms import date_field, title_field
from thrash_site.hub.sessions.recap import RECAP_LENGTH

from .services import Award

MOST_AWARD = 99
REASONS = ("Good gaming", "Role-playing", "Being a fighter", "Helping out")


def recap_field(help_text: str) -> forms.CharField:
    return MultilineField(
        label="Recap",
        help_text=help_text,
        required=False,
        max_length=RECAP_LENGTH,
        widget=forms.Textarea(attrs={"rows": 6}),
    )


def _playing(session: int) -> str:
    return f"Playing session {session}"


class AwardForm(forms.Form):
    present = forms.BooleanField(label="Played", required=False)
    destiny = forms.IntegerField(label="Destiny", required=False, min_value=0, max_value=MOST_AWARD)
    reasons = forms.MultipleChoiceField(
        label="For", required=False, choices=[(each, each) for each in REASONS], widget=forms.CheckboxSelectMultiple
    )
    note = forms.CharField(label="Or in your words", required=False, max_length=200)

    def award(self, usual: int, session: int) -> Award | None:
        data = self.cleaned_data
        if not data["present"]:
            return None
        why = "; ".join(filter(None, [", ".join(data["reasons"]).capitalize(), data["note"]]))
        destiny = usual if data["destiny"] is None else data["destiny"]
        return Award(destiny, why or _playing(session))


class WrapUpForm(FighterRows[AwardForm]):
    number = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=1_000_000)
    destiny = forms.IntegerField(
        label="Destiny for everyone",
        help_text="Usually 3 to 8. A number beside a fighter replaces it.",
        min_value=0,
        max_value=MOST_AWARD,
        initial=USUAL_AWARD,
    )
    title = title_field()
    recap = recap_field("Drafted from what happened. Everyone at the table will see it.")

    def __init__(self, data: Any = None, *, session: GameSession, fighters: Sequence[Fighter], draft: str) -> None:
        initial = {"number": session.number, "title": session.title, "recap": session.recap or draft}
        super().__init__(data, initial=initial)
        players = session.campaign.members.exclude(role=Member.Role.SPECTATOR)
        if session.started:
            players = players.filter(user__in=session.attendees.all())
        here = set(players.values_list("user", flat=True))
        self.rows = [
            (fighter, AwardForm(data, prefix=str(fighter.pk), initial={"present": fighter.owner_id in here}))
            for fighter in fighters
        ]
        if session.campaign.options.pure_combat:
            del self.fields["destiny"]

    def awards(self) -> Iterator[tuple[UUID, Award]]:
        for fighter, row in self.rows:
            if award := row.award(self.cleaned_data.get("destiny", 0), self.cleaned_data["number"]):
                yield fighter.pk, award


class PaidForm(forms.Form):
    destiny = forms.IntegerField(label="Award", required=False, min_value=0, max_value=MOST_AWARD)
    reason = forms.CharField(label="For", required=False, max_length=REASON_LENGTH)


class CorrectionForm(OnceForm, FighterRows[PaidForm]):
    """Only what the GM changes is written."""

    date = date_field()
    title = title_field()
    recap = recap_field("Everyone at the table sees it.")

    def __init__(
        self, data: Any = None, *, session: GameSession, fighters: Sequence[Fighter], paid: Mapping[UUID, LedgerEntry]
    ) -> None:
        super().__init__(data, initial={"date": session.date, "title": session.title, "recap": session.recap})
        tracking_changes(self, "date", "title", "recap")
        self.number = session.number
        self.rows = []
        for fighter in fighters:
            entry = paid.get(fighter.pk)
            initial = {"destiny": entry.destiny, "reason": entry.reason} if entry else {}
            self.rows.append((fighter, tracking_changes(PaidForm(data, prefix=str(fighter.pk), initial=initial))))

    @property
    def words(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name != "once"}

    def awards(self) -> Iterator[tuple[UUID, Award]]:
        for fighter, row in self.rows:
            if row.has_changed():
                data = row.cleaned_data
                yield fighter.pk, Award(data["destiny"] or 0, data["reason"] or _playing(self.number))
