"""Reading the ledger: filters, totals and the spreadsheet."""

import csv
import io
import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import Q, QuerySet, Sum

from campaigns.models import Member
from campaigns.rulebook.alphabet import alphabetical
from characters.models import Fighter, LedgerEntry
from characters.models.ledger import counted_in

Entries = QuerySet[LedgerEntry]
Source = LedgerEntry.Source
LAST_SESSION = 1_000_000
# A spreadsheet may also start a cell after a semicolon, a tab or a line break, depending on its language.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]{0,400}[=+\-@＝＋－＠])")


def entries_for(member: Member) -> Entries:
    """Those of the fighters that the member runs. Given their ids, PostgreSQL reads no other campaign's rows."""
    fighters = Fighter.objects.filter(campaign_id=member.campaign_id).values_list("pk", flat=True)
    runs = fighters if member.is_gm else fighters.filter(owner_id=member.user_id)
    return LedgerEntry.objects.filter(fighter__in=list(runs))


class FilterForm(forms.Form):
    source = forms.ChoiceField(label="Source", required=False, choices=[("", "All"), *Source.choices])
    way = forms.ChoiceField(
        label="Destiny", required=False, choices=[("", "In and out"), ("in", "Gained"), ("out", "Spent")]
    )
    first = forms.IntegerField(label="From session", required=False, min_value=0, max_value=LAST_SESSION)
    last = forms.IntegerField(label="To session", required=False, min_value=0, max_value=LAST_SESSION)
    words = forms.CharField(label="Reason has", required=False, max_length=100)

    def __init__(self, data: Any, *, fighters: QuerySet[Fighter] | None = None) -> None:
        super().__init__(data, auto_id="filter_%s")
        if fighters is not None:
            self.fields["fighter"] = forms.ModelChoiceField(
                fighters, label="Fighter", required=False, empty_label="All"
            )
            self.order_fields(["fighter"])

    def clean(self) -> dict[str, Any]:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first is not None and last is not None and last < first:
            self.add_error("last", f"That is before session {first}.")
        return self.cleaned_data

    def apply(self, rows: Entries) -> Entries:
        """A filter that makes no sense matches nothing. A source or a session brings its rows' reversals with it."""
        rows = rows.annotate(counted_in=counted_in())
        if not self.is_valid():
            return rows.none()
        data = self.cleaned_data
        tests = {
            "fighter": Q(fighter=data.get("fighter")),
            "source": Q(source=data["source"]) | Q(reverses__source=data["source"]),
            "way": Q(destiny__gt=0) if data["way"] == "in" else Q(destiny__lt=0),
            "first": Q(counted_in__gte=data["first"]),
            "last": Q(counted_in__lte=data["last"]),
            "words": Q(reason__icontains=data["words"]),
        }
        return rows.filter(*(test for name, test in tests.items() if data.get(name) not in (None, "")))


@dataclass(slots=True)
class Total:
    key: object
    label: str
    destiny: int = 0
    advances: int = 0


@dataclass(frozen=True, slots=True)
class Totals:
    by_source: list[Total]
    by_fighter: list[Total]
    net: Total


def totals(rows: Entries) -> Totals:
    """A reversal counts against the source of what it undid, so each total is what stands."""
    plain, reversing = (
        some.order_by().values_list(origin, "fighter", "fighter__name").annotate(Sum("destiny"), Sum("advances"))
        for origin, some in (("source", rows.filter(reverses=None)), ("reverses__source", rows.exclude(reverses=None)))
    )
    sources: dict[str, Total] = {}
    fighters: dict[object, Total] = {}
    net = Total(None, "In all")
    for source, id, name, destiny, advances in plain.union(reversing, all=True):
        of_source = sources.setdefault(source, Total(source, str(Source(source).label)))
        for total in (of_source, fighters.setdefault(id, Total(id, name)), net):
            total.destiny += destiny
            total.advances += advances
    by_source = [sources[source] for source in Source.values if source in sources]
    return Totals(by_source, sorted(fighters.values(), key=lambda total: alphabetical(total.label)), net)


def as_text(text: str) -> str:
    """With an apostrophe wherever a spreadsheet would otherwise begin a formula."""
    return _FORMULA.sub("'", text)


def spreadsheet(rows: Entries, savings: str) -> bytes:
    """CSV with a byte order mark, without which Excel does not read UTF-8. `savings` names the second currency."""
    columns: dict[str, Any] = {
        "Date (UTC)": "created",
        "Session": counted_in(),
        "Fighter": "fighter__name",
        "No.": "number",
        "Source": "source",
        "Reason": "reason",
        "Destiny": "destiny",
        "Destiny after": "destiny_after",
        savings: "advances",
        f"{savings} after": "advances_after",
        "Reverses no.": "reverses__number",
        "Reversed by no.": "reversal__number",
        "Entered by": "by__username",
    }
    out, labels = io.StringIO(), dict(Source.choices)
    writer = csv.writer(out)
    writer.writerow(columns)
    for created, session, name, number, source, *rest in rows.order_by("pk").values_list(*columns.values()).iterator():
        cells = (f"{created:%Y-%m-%d %H:%M:%S}", session, name, number, str(labels[source]), *rest)
        writer.writerow([as_text(cell) if isinstance(cell, str) else cell for cell in cells])
    return out.getvalue().encode("utf-8-sig")
