"""PDFs of a campaign's fighters, and whose sheets have changed since they were last printed."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone

from campaigns.models import Member
from characters.models import Fighter, Portrait, Printout
from characters.rules import review
from characters.services import ledger
from thrash_site.pdf import pdf_response

from . import documents


@dataclass(frozen=True, slots=True)
class OnPaper:
    fighter: Fighter
    printed: datetime | None
    is_current: bool


def on_paper(member: Member, fighters: Sequence[Fighter]) -> list[OnPaper]:
    last = {each.fighter_id: each for each in Printout.objects.filter(user=member.user, fighter__in=fighters)}
    return [
        OnPaper(fighter, copy.printed, copy.digest == _digest(fighter))
        if (copy := last.get(fighter.pk))
        else OnPaper(fighter, None, False)
        for fighter in fighters
    ]


def wants_line_art(request: HttpRequest) -> bool:
    return request.GET.get("figures") == "outline"


def sheets(
    member: Member, fighters: Sequence[Fighter], paper: str, title: str, *, line_art: bool = False
) -> HttpResponse:
    response = _pdf(documents.SHEETS, member, fighters, paper, title, line_art)
    if response.status_code == 200:
        now = timezone.now()
        Printout.objects.bulk_create(
            (Printout(fighter=each, user=member.user, digest=_digest(each), printed=now) for each in _kept(fighters)),
            update_conflicts=True,
            unique_fields=["fighter", "user"],
            update_fields=["digest", "printed"],
        )
    return response


def cards(
    member: Member, fighters: Sequence[Fighter], paper: str, title: str, *, line_art: bool = False
) -> HttpResponse:
    return _pdf(documents.CARDS, member, fighters, paper, f"{title} move cards", line_art)


def _kept(fighters: Sequence[Fighter]) -> list[Fighter]:
    """One may have been deleted while the pages were being laid out."""
    there = set(Fighter.objects.filter(pk__in=[each.pk for each in fighters]).values_list("pk", flat=True))
    return [each for each in fighters if each.pk in there]


def _digest(fighter: Fighter) -> str:
    """Destiny, Advances and the session count are left out: they change every week, and a pencil keeps up."""
    sheet = json.loads(json.dumps(fighter.sheet.to_json()), object_hook=_without_animation)
    shown: list[object] = [fighter.build.as_json(), sheet, fighter.portrait_version, fighter.allowed]
    # Added only where there are any, so that other sheets keep the digest under which they were printed.
    shown += [each.message for each in review(fighter.build, fighter.rulebook).problems if each.code == "banned"]
    shown += [fighter.full_reserve] if fighter.rulebook.options.reserve_health else []
    return sha256(json.dumps(shown, sort_keys=True).encode()).hexdigest()


def _without_animation(table: dict[str, object]) -> dict[str, object]:
    """A move in another pose is no reason to print again."""
    return {name: value for name, value in table.items() if name != "animation"}


def _pdf(
    template: str, member: Member, fighters: Sequence[Fighter], paper: str, title: str, line_art: bool
) -> HttpResponse:
    if paper not in documents.PAPERS:
        raise Http404
    balances = ledger.balances([each.pk for each in fighters])
    pictured = Portrait.objects.filter(fighter__in=[each for each in fighters if each.portrait_version])
    portraits = {portrait.fighter_id: bytes(portrait.webp) for portrait in pictured}
    contexts = [
        documents.sheet_context(
            fighter.build,
            fighter.rulebook,
            documents.PrintedValues(
                campaign=member.campaign.name,
                player=fighter.owner.username if fighter.owner else "",
                sessions_played=member.campaign.sessions_played,
                approved=fighter.approved is not None,
                destiny=balances[fighter.pk].destiny,
                advances=balances[fighter.pk].advances,
                allowed=tuple(fighter.allowed),
                portrait=portraits.get(fighter.pk),
                is_npc=fighter.is_npc,
                is_rebuilding=fighter.is_rebuilding,
            ),
            fighter.sheet,
        )
        for fighter in fighters
    ]
    document = documents.document(title, paper, contexts, timezone.localdate(), line_art=line_art)
    return pdf_response(render_to_string(template, document), filename=f"{title}.pdf")
