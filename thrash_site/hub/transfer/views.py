"""Exporting from a campaign's Table page, and importing from "My campaigns"."""

import io
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from campaigns.access import gm_or_403
from campaigns.errors import refusals_on
from campaigns.idempotency import OnceForm
from thrash_site import limits
from thrash_site.accounts.sessions import signed_in_user
from thrash_site.downloads import disposition
from thrash_site.forms import posted

from . import exporting, importing
from .archive import MOST_MEGABYTES


class CampaignImportForm(OnceForm):
    file = forms.FileField(
        label="The campaign’s file",
        help_text=f"The .zip from “Export the campaign”, on any Thrash Arcade. At most {MOST_MEGABYTES} MB.",
        widget=forms.FileInput({"accept": ".zip,application/zip"}),
    )
    name = forms.CharField(label="A new name", required=False, max_length=80, help_text="Or keep the one it has.")


@limits.costly(limits.FILES)
@require_GET
@never_cache
def export_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, file = gm_or_403(request, campaign_id).campaign, io.BytesIO()
    exporting.export_campaign(campaign, file)
    name = disposition(f"{campaign.name[:45]} {timezone.localdate()}", "zip", attachment=True)
    return HttpResponse(file.getvalue(), content_type="application/zip", headers={"Content-Disposition": name})


@limits.upload(megabytes=MOST_MEGABYTES)
@limits.costly(limits.FILES)
def import_campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            file, name = form.cleaned_data["file"], form.cleaned_data["name"]
            campaign = importing.import_campaign(file=file, gm=signed_in_user(request), name=name, key=form.key)
            messages.success(request, f"{campaign} is here, and you are its GM.")
            return redirect("hub:arrivals", campaign.pk)
    return render(request, "hub/transfer/import.html", {"form": form})


def arrivals(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """What is left to do after an import: the fighters whose players are only names."""
    member = gm_or_403(request, campaign_id)
    waiting = member.campaign.fighters.awaiting_players().select_related("owner").defer("stored_build")
    return render(request, "hub/transfer/arrivals.html", {"member": member, "waiting": waiting})
