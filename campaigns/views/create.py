"""Starting a campaign."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import services
from campaigns.forms import NewCampaignForm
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
