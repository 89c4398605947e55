"""One member's page: changing their role, removing them, handing the campaign over, and leaving it."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import services
from campaigns.access import gm_or_403, head_gm_or_403, member_or_404, open_to_onlookers
from campaigns.errors import refusals_on, toasts_refusals
from campaigns.forms import RoleForm
from campaigns.models import Member
from thrash_site.forms import posted


def _seat(member: Member, member_id: int) -> Member:
    return get_object_or_404(member.campaign.members.select_related("user"), pk=member_id)


def seat(request: HttpRequest, campaign_id: UUID, member_id: int) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    theirs = _seat(member, member_id)
    form = RoleForm(posted(request), seat=theirs, by=member)
    if form.is_valid():
        with refusals_on(form):
            role = Member.Role(form.cleaned_data["role"])
            services.change_role(member=theirs, role=role, by=member)
            messages.success(request, f"{theirs} now has the role of {role.label}.")
            return redirect("campaigns:members", campaign_id)
    return render(request, "campaigns/seat.html", {"member": member, "seat": theirs, "form": form})


@toasts_refusals
def remove(request: HttpRequest, campaign_id: UUID, member_id: int) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    leaving = _seat(member, member_id)
    if request.method != "POST":
        return render(request, "campaigns/remove.html", {"member": member, "leaving": leaving})
    services.remove_player(member=leaving, by=member)
    messages.success(request, f"{leaving} has left the table.")
    return redirect("campaigns:members", campaign_id)


@toasts_refusals
def hand_over(request: HttpRequest, campaign_id: UUID, member_id: int) -> HttpResponse:
    member = head_gm_or_403(request, campaign_id)
    heir = _seat(member, member_id)
    if request.method != "POST":
        return render(request, "campaigns/hand_over.html", {"member": member, "heir": heir})
    services.hand_over(to=heir, by=member)
    messages.success(request, f"{heir} is the GM of {member.campaign}.")
    return redirect("campaigns:members", campaign_id)


@open_to_onlookers
@toasts_refusals
def leave(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    if request.method != "POST":
        return render(request, "campaigns/leave.html", {"member": member})
    services.leave(member=member)
    messages.success(request, f"You have left {member.campaign}.")
    return redirect(settings.LOGIN_REDIRECT_URL)
