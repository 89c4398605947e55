from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import gm_or_403
from combat.forms.resting import RestForm
from combat.services import resting
from thrash_site.forms import posted
from thrash_site.htmx import HtmxRequest


def rest(request: HtmxRequest, campaign_id: UUID) -> HttpResponse:
    """htmx posts the form as it changes, for a preview. Only the button makes them rest."""
    member = gm_or_403(request, campaign_id)
    form = RestForm(posted(request), campaign=member.campaign)
    if form.is_valid() and not request.htmx:
        fighters = form.cleaned_data["fighters"]
        resting.rest(campaign=member.campaign, fighters=fighters, minutes=form.minutes, key=form.key)
        messages.success(request, "They have rested." if fighters else "Time passes.")
        return redirect("characters:checks", campaign_id)
    ticked = request.POST.getlist("fighters")
    rows = [
        (fighter, not form.is_bound or str(fighter.pk) in ticked, resting.after_rest(fighter, form.minutes))
        for fighter in form.hurt
    ]
    return render(request, "combat/rest.html", {"member": member, "form": form, "rows": rows})
