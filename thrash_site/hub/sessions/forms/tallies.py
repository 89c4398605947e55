"""Forms for numbers from paper sheets, and for catch-up awards."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django import forms

from campaigns.forms import MOST_SESSIONS
from campaigns.idempotency import OnceForm
from campaigns.models import Campaign
from characters.forms import SeenField
from characters.models import Fighter
from characters.rules.prices import currency
from characters.services.ledger import last_rows
from thrash_site.hub.sessions.forms.fighter_rows import FighterRows, tracking_changes
from thrash_site.hub.sessions.services.tallies import TypedValues

MOST_HELD = 9999


def _number(label: str, initial: int | None, most: int = MOST_HELD, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, initial=initial, min_value=0, max_value=most, required=False, help_text=help_text
    )


def _row(data: Any, fighter: Fighter, fields: Mapping[str, forms.Field]) -> tuple[Fighter, forms.Form]:
    row = forms.Form(data, prefix=str(fighter.pk))
    row.fields.update(fields)
    return fighter, row


def _add_seen(rows: Sequence[tuple[Fighter, forms.Form]]) -> None:
    last = last_rows(fighter for fighter, _ in rows)
    for fighter, row in rows:
        row.fields["seen"] = SeenField(last.get(fighter.pk, 0))


class TallyForm(OnceForm, FighterRows[forms.Form]):
    """Each number starts as the app has it, and only those that the GM changes are written."""

    def __init__(self, data: Any = None, *, campaign: Campaign, fighters: Sequence[Fighter]) -> None:
        super().__init__(data)
        self.rows = [_row(data, fighter, self.columns(fighter)) for fighter in fighters]
        for _, row in self.rows:
            if campaign.options.pure_combat:
                del row.fields["destiny"]
            tracking_changes(row)
        _add_seen(self.rows)

    def columns(self, fighter: Fighter) -> dict[str, forms.Field]:
        return {
            "destiny": _number("Destiny", fighter.destiny),
            "advances": _number(f"Unspent {currency(fighter.rulebook).name}s", fighter.advances),
        }

    @property
    def tallies(self) -> dict[UUID, TypedValues]:
        return {
            fighter.pk: TypedValues(**{name: row.cleaned_data[name] for name in (*row.changed_data, "seen")})
            for fighter, row in self.rows
            if row.has_changed()
        }


class PaperEveningForm(TallyForm):
    def columns(self, fighter: Fighter) -> dict[str, forms.Field]:
        pools = {
            "health": ("Health", fighter.health, fighter.full_health),
            "ki": ("Ki", fighter.ki, fighter.sheet.ki.total),
            "reserve": ("Reserve", fighter.reserve, fighter.full_reserve),
        }
        shown = {name: _number(f"{label} of {full}", now, full) for name, (label, now, full) in pools.items() if full}
        return {**shown, **super().columns(fighter)}


class CarryOnForm(TallyForm):
    def __init__(self, data: Any = None, *, campaign: Campaign, fighters: Sequence[Fighter]) -> None:
        super().__init__(data, campaign=campaign, fighters=fighters)
        self.fields["sessions_played"] = _number(
            "Sessions played so far", campaign.sessions_played, MOST_SESSIONS, "The power level follows from it."
        )
        tracking_changes(self, "sessions_played")

    @property
    def new_count(self) -> int | None:
        return self.cleaned_data["sessions_played"] if "sessions_played" in self.changed_data else None


class CatchUpForm(OnceForm, FighterRows[forms.Form]):
    def __init__(self, data: Any = None, *, fighters: Sequence[Fighter], missed: Mapping[UUID, int]) -> None:
        super().__init__(data)
        late_first = sorted(fighters, key=lambda fighter: fighter.pk not in missed)
        self.rows = [_row(data, each, {"destiny": _number("Catch-up", missed.get(each.pk))}) for each in late_first]
        _add_seen(self.rows)

    @property
    def seen(self) -> dict[UUID, int | None]:
        return {fighter.pk: row.cleaned_data["seen"] for fighter, row in self.rows}

    @property
    def awards(self) -> dict[UUID, int]:
        return {fighter.pk: award for fighter, row in self.rows if (award := row.cleaned_data["destiny"])}
