"""The journal's page for importing and exporting notes."""

from functools import partial
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST, require_safe

from campaigns.access import gm_or_403, member_or_404
from campaigns.errors import refusals_on
from campaigns.models import Member
from thrash_site import limits
from thrash_site.downloads import zip_response
from thrash_site.htmx import HtmxRequest
from thrash_site.hub.transfer.archive import MOST_MEGABYTES
from thrash_site.hub.transfer.models import Transfer, TransferQuerySet
from thrash_site.hub.transfer.views import progress_page, reloads_if_refused

from . import services
from .exporting import export_vault
from .files import MOST_NOTES
from .importing import Choices


class VaultForm(forms.Form):
    file = forms.FileField(
        label="A zip of the folder",
        help_text=f"At most {MOST_NOTES:,} notes and {MOST_MEGABYTES} MB.",
        widget=forms.FileInput({"accept": ".zip,application/zip"}),
    )
    share = forms.BooleanField(
        label="Share new notes with the players",
        required=False,
        help_text="Otherwise they are GM-only. A file’s own “secret” or “publish” property comes first.",
    )
    replace = forms.BooleanField(
        label="Replace notes that were edited here", required=False, help_text="Their history keeps the old wording."
    )


@require_safe
def vault(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _page(request, member_or_404(request, campaign_id), VaultForm())


@limits.upload(megabytes=MOST_MEGABYTES)
@limits.costly(limits.FILES)
@require_POST
def start_import(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm, form = gm_or_403(request, campaign_id), VaultForm(request.POST, request.FILES)
    if form.is_valid():
        with refusals_on(form):
            file = form.cleaned_data.pop("file")
            return redirect(services.queue_import(gm=gm, file=file, choices=Choices(**form.cleaned_data)))
    return _page(request, gm, form)


@require_GET
@never_cache
@reloads_if_refused
def import_report(request: HtmxRequest, campaign_id: UUID, import_id: UUID) -> HttpResponse:
    gm = gm_or_403(request, campaign_id)
    return progress_page(request, "hub/vault/report.html", get_object_or_404(_imports(gm), pk=import_id), member=gm)


@limits.costly(limits.FILES)
@require_GET
@never_cache
def export(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    member = member_or_404(request, campaign_id)
    return zip_response(request, f"{member.campaign.name[:45]} journal", partial(export_vault, member))


def _imports(gm: Member) -> TransferQuerySet:
    return gm.campaign.transfers.current().filter(kind=Transfer.Kind.NOTES)


def _page(request: HttpRequest, member: Member, form: VaultForm) -> HttpResponse:
    recent = _imports(member).defer("report")[:10] if member.is_gm else ()
    return render(request, "hub/vault/vault.html", {"member": member, "form": form, "recent": recent})
