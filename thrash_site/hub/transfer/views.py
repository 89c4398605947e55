"""Exporting from a campaign's Table page, and importing from "My campaigns"."""

from collections.abc import Callable
from datetime import date
from functools import partial, wraps
from typing import IO, Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRefresh

from campaigns.access import gm_or_403, open_to_onlookers
from campaigns.errors import refusals_on, toasts_refusals
from campaigns.idempotency import OnceForm
from campaigns.models import Campaign, Member
from thrash_site import jobs, limits
from thrash_site.accounts.sessions import signed_in_user
from thrash_site.downloads import zip_response
from thrash_site.forms import posted
from thrash_site.htmx import HtmxRequest

from . import exporting, importing, services
from .archive import MOST_MEGABYTES
from .models import Transfer, TransferQuerySet


class CampaignImportForm(OnceForm):
    file = forms.FileField(
        label="The campaign’s file",
        help_text=f"The .zip from “Export the campaign”, on any Thrash Arcade. At most {MOST_MEGABYTES} MB.",
        widget=forms.FileInput({"accept": ".zip,application/zip"}),
    )
    name = forms.CharField(label="A new name", required=False, max_length=80, help_text="Or keep the one it has.")


def reloads_if_refused(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A progress bar ignores a poll that fails. So once its page is gone or forbidden, a reload shows why."""

    @wraps(view)
    def wrapper(request: HtmxRequest, *args: UUID, **kwargs: UUID) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except (Http404, PermissionDenied):
            if request.htmx:
                return HttpResponseClientRefresh()
            raise

    return wrapper


@open_to_onlookers  # an archived campaign can be exported
@require_POST
@toasts_refusals
def start_export(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return redirect(services.queue_export(gm=gm_or_403(request, campaign_id)))


@require_GET
@never_cache
@reloads_if_refused
def export_progress(request: HtmxRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    return progress_page(request, "hub/transfer/export.html", _exports_of(member).first(), member=member)


@limits.costly(limits.FILES)
@require_GET
@never_cache
def download_export(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    member = gm_or_403(request, campaign_id)
    transfer = _exports_of(member).filter(status=Transfer.Status.DONE).first()
    if transfer:
        response = _zip_response(request, member.campaign, timezone.localdate(transfer.created), transfer.copy_into)
        if int(response["Content-Length"]):
            return response
    return redirect("hub:export_progress", campaign_id)  # it has expired, or is being replaced


@limits.upload(megabytes=MOST_MEGABYTES)
@limits.costly(limits.FILES)
def start_import(request: HttpRequest) -> HttpResponse:
    form = CampaignImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            file, name = form.cleaned_data["file"], form.cleaned_data["name"]
            return redirect(services.queue_import(user=signed_in_user(request), file=file, name=name, key=form.key))
    return _import_page(request, form)


@require_GET
@never_cache
@reloads_if_refused
def import_progress(request: HtmxRequest, transfer_id: UUID) -> HttpResponse:
    transfer = get_object_or_404(signed_in_user(request).transfers.imports().current(), pk=transfer_id)
    member = signed_in_user(request).memberships.filter(campaign=transfer.campaign).first()
    still_gm = member is not None and member.is_gm
    return progress_page(request, "hub/transfer/import_progress.html", transfer, still_gm=still_gm)


def arrivals(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """What is left to do after an import: the fighters whose players are only names."""
    member = gm_or_403(request, campaign_id)
    waiting = member.campaign.fighters.awaiting_players().select_related("owner").defer("stored_build")
    return render(request, "hub/transfer/arrivals.html", {"member": member, "waiting": waiting})


@limits.costly(limits.FILES)
@require_GET
@never_cache
def export_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    """For programs: the whole export, within the request."""
    campaign = gm_or_403(request, campaign_id).campaign
    return _zip_response(request, campaign, timezone.localdate(), partial(exporting.export_campaign, campaign))


@limits.upload(megabytes=MOST_MEGABYTES)
@limits.costly(limits.FILES)
def import_campaign(request: HttpRequest) -> HttpResponse:
    """For programs: the whole import, within the request."""
    form = CampaignImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            file, name = form.cleaned_data["file"], form.cleaned_data["name"]
            campaign = importing.import_campaign(file=file, gm=signed_in_user(request), name=name, key=form.key)
            messages.success(request, f"{campaign} is here, and you are its GM.")
            return redirect("hub:arrivals", campaign.pk)
    return _import_page(request, form)


def _exports_of(member: Member) -> TransferQuerySet:
    return member.user.transfers.exports().current().filter(campaign=member.campaign)


def _zip_response(
    request: HttpRequest, campaign: Campaign, day: date, write: Callable[[IO[bytes]], None]
) -> HttpResponseBase:
    return zip_response(request, f"{campaign.name[:45]} {day}", write)


def _import_page(request: HttpRequest, form: CampaignImportForm) -> HttpResponse:
    recent = signed_in_user(request).transfers.imports().current()[:10]
    return render(request, "hub/transfer/import.html", {"form": form, "recent": recent})


def progress_page(request: HtmxRequest, template: str, transfer: Transfer | None, **context: Any) -> HttpResponse:
    """The page polls for its bar, and is told to reload once there is an outcome to show."""
    context["transfer"] = transfer
    if transfer and not transfer.is_finished:
        context["no_worker"] = jobs.lacks_worker(transfer.created)
        template = "hub/transfer/progress_bar.html" if request.htmx else template
    elif request.htmx:
        return HttpResponseClientRefresh()
    return render(request, template, context)
