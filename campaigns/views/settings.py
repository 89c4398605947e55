"""Starting a campaign, and changing it later."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import services
from campaigns.access import gm_or_403
from campaigns.errors import refusals_on
from campaigns.forms import NewCampaignForm, SettingsForm
from campaigns.rulebook import Options
from thrash_site.accounts.sessions import signed_in_user
from thrash_site.forms import posted


def create(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = NewCampaignForm(posted(request), initial=dict(Options()))
    if form.is_valid():
        campaign = services.create_campaign(gm=user, name=form.cleaned_data["name"], options=form.options, key=form.key)
        return redirect("campaigns:members", campaign.pk)
    return render(request, "campaigns/create.html", {"form": form})


def edit(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    form = SettingsForm(posted(request), campaign=member.campaign)
    if form.is_valid():
        changes = form.changes
        name, sessions_played = changes.pop("name", None), changes.pop("sessions_played", None)
        with refusals_on(form):
            services.change_settings(
                campaign=member.campaign, name=name, sessions_played=sessions_played, options=changes
            )
            messages.success(request, "Settings saved.")
            return redirect("campaigns:settings", campaign_id)
    return render(request, "campaigns/settings.html", {"member": member, "form": form})
