from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.access import gm_or_403
from campaigns.errors import refusals_on, toasts_refusals
from characters.models import Fighter
from characters.story.selectors import unanswered
from thrash_site.forms import posted
from thrash_site.hub.fighter_rows import party
from thrash_site.hub.sessions.levels import next_rise
from thrash_site.hub.sessions.recap import draft_recap
from thrash_site.hub.sessions.record import Record

from . import services
from .forms import CorrectionForm, WrapUpForm


def wrap_up(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    campaign = member.campaign
    record = Record(campaign, campaign.next_session)
    form = WrapUpForm(posted(request), session=campaign.upcoming, fighters=party(member), draft=draft_recap(record))
    if form.is_valid():
        data = form.cleaned_data
        with refusals_on(form):
            session = services.end_session(
                campaign=campaign,
                number=data["number"],
                awards=dict(form.awards()),
                title=data["title"],
                notes=data["recap"],
                by=member.user,
            )
            news = f" The campaign reaches power level {session.level_reached}!" if session.level_reached else ""
            messages.success(request, f"{session} is in the books.{news}")
            return redirect(session)
    context = {
        "member": member,
        "form": form,
        "record": record,
        "unanswered": unanswered(member.campaign),
        "rise": next_rise(campaign) if campaign.sessions_to_next_level == 1 else None,
    }
    return render(request, "hub/sessions/wrap_up.html", context)


def correct(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    campaign = member.campaign
    session = get_object_or_404(campaign.game_sessions, number=number)
    paid = {row.fighter_id: row for row in services.awards_of(campaign, number)}
    could_be_paid = Q(pk__in=[]) if campaign.options.pure_combat else Q(approved__isnull=False, retired=None)
    fighters = Fighter.objects.filter(could_be_paid | Q(pk__in=list(paid)), is_npc=False).listed_for(member)
    form = CorrectionForm(posted(request), session=session, fighters=fighters, paid=paid)
    if form.is_valid():
        with refusals_on(form):
            awards, by = dict(form.awards()), member.user
            services.correct_session(
                campaign=campaign, number=number, awards=awards, words=form.words, by=by, key=form.key
            )
            messages.success(request, f"{session} is corrected.")
            return redirect(session)
    return render(request, "hub/sessions/correct.html", {"member": member, "session": session, "form": form})


@toasts_refusals
def reopen(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    session = get_object_or_404(member.campaign.game_sessions, number=number)
    if request.method != "POST":
        context = {"member": member, "session": session, "record": Record(member.campaign, number)}
        return render(request, "hub/sessions/reopen.html", context)
    services.reopen(campaign=member.campaign, number=number, by=member.user)
    messages.success(request, f"{session} is under way again.")
    return redirect(session)
