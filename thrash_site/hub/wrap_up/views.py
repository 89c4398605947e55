from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import gm_or_403
from campaigns.errors import refusals_on
from characters.models import Fighter
from thrash_site.forms import posted

from .forms import WrapUpForm
from .services import end_session


def wrap_up(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    campaign = member.campaign
    fighters = Fighter.objects.in_play().filter(is_npc=False).listed_for(member)
    form = WrapUpForm(posted(request), campaign=campaign, fighters=fighters)
    if form.is_valid():
        level, number = campaign.power_level, form.cleaned_data["number"]
        with refusals_on(form):
            awards, notes = dict(form.awards()), form.cleaned_data["notes"]
            end_session(campaign=campaign, number=number, awards=awards, notes=notes, by=member.user)
            news = f" The campaign reaches power level {campaign.power_level}!" if campaign.power_level > level else ""
            messages.success(request, f"Session {number} is in the books.{news}")
            return redirect(campaign)
    next_level = campaign.rulebook.levels[campaign.power_level + 1] if campaign.sessions_to_next_level == 1 else None
    return render(request, "hub/wrap_up.html", {"member": member, "form": form, "next_level": next_level})
