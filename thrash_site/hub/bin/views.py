"""A campaign's bin, and each person's bin of campaigns. One page and one pair of buttons serve both."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import head_gm_or_403, member_or_404, open_to_onlookers
from campaigns.errors import Refused, toasts_refusals
from campaigns.models import Binned
from thrash_site.accounts.sessions import signed_in_user

from . import selectors, services

PAGE = 50


@toasts_refusals
def campaign_bin(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    context = {"member": member, "may_act": member.may_act, "base": "campaigns/base.html"}
    return _bin(request, Binned.objects.seen_by(member), context)


@toasts_refusals
def deleted_campaigns(request: HttpRequest) -> HttpResponse:
    return _bin(request, Binned.objects.campaigns_of(signed_in_user(request)), {"may_act": True, "base": "base.html"})


def _bin(request: HttpRequest, items: QuerySet[Binned], context: dict[str, Any]) -> HttpResponse:
    if request.method != "POST":
        page = Paginator(items.defer("stored"), PAGE).get_page(request.GET.get("page"))
        return render(request, "hub/bin/bin.html", context | {"page": page, "days": Binned.KEPT.days})
    if "restore" in request.POST:
        binned = _named(items, request.POST["restore"])
        services.restore(binned=binned)
        messages.success(request, f"“{binned}” is back.")
        if (member := context.get("member")) and selectors.has_namesake(binned, member):
            messages.warning(request, f"The journal has another note called “{binned}”. Rename or delete one of them.")
        return redirect(binned.campaign if binned.is_campaign else request.path)
    if "empty" in request.POST:  # it names the newest thing on the page, and spares whatever has come in since
        services.empty(items.filter(deleted__lte=_named(items, request.POST["empty"]).deleted).defer("stored"))
        messages.success(request, "The bin is emptied.")
    else:
        binned = _named(items, request.POST.get("destroy", ""))
        services.empty([binned])
        messages.success(request, f"“{binned}” is gone for good.")
    return redirect(request.path)


def _named(items: QuerySet[Binned], id: str) -> Binned:
    """A secret gets the same answer as what was never there."""
    try:
        return items.get(pk=UUID(id))
    except (ValueError, Binned.DoesNotExist):
        raise Refused("That is no longer in the bin.") from None


@open_to_onlookers
@toasts_refusals
def delete_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = head_gm_or_403(request, campaign_id)
    if request.method != "POST":
        return render(request, "hub/bin/delete_campaign.html", {"member": member, "days": Binned.KEPT.days})
    services.delete_campaign(by=member)
    messages.success(request, f"{member.campaign} is in your bin.")
    return redirect("hub:deleted_campaigns")
