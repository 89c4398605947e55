"""Starting a campaign."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.module_loading import import_string

from campaigns.forms import NewCampaignForm
from campaigns.rulebook import Options
from thrash_site.accounts.sessions import signed_in_user
from thrash_site.forms import posted


def create(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form_class: type[NewCampaignForm] = import_string(settings.NEW_CAMPAIGN_FORM)
    form = form_class(posted(request), initial=dict(Options()))
    if form.is_valid():
        return redirect("campaigns:members", form.save(user).pk)
    return render(request, "campaigns/create.html", {"form": form})
