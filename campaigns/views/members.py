"""The Table page: the campaign's members, and the GM's invites."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from campaigns import services
from campaigns.access import gm_or_403, member_or_404
from campaigns.forms import InviteForm
from campaigns.models import Member
from thrash_site import live
from thrash_site.accounts.addresses import is_loopback, public_url


def _seats(member: Member) -> list[tuple[Member, bool]]:
    """Each seat, the GM's first, and whether this member may change it."""
    seats = member.campaign.members.select_related("user").order_by("joined")
    in_order = sorted(seats, key=lambda seat: Member.Role.values.index(seat.role))
    return [(seat, member.may_act and member.may_reseat(seat)) for seat in in_order]


def _table_page(request: HttpRequest, member: Member, form: InviteForm) -> HttpResponse:
    context: dict[str, object] = {"member": member, "seats": _seats(member)}
    if member.is_gm:
        invites = member.campaign.invites.open().order_by("-created")
        context |= {
            "form": form,
            "invites": [(invite, public_url(request, invite.get_absolute_url())) for invite in invites],
            "loopback": is_loopback(public_url(request, "/")),
        }
    return render(request, "campaigns/members.html", context)


def members(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _table_page(request, member_or_404(request, campaign_id), InviteForm())


def members_stream(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    """Live updates to the list of members, as people join."""
    member = member_or_404(request, campaign_id)

    def seats(after: int) -> live.Update:
        viewer = member_or_404(request, campaign_id)
        html = render_to_string("campaigns/members.html#seats", {"member": viewer, "seats": _seats(viewer)})
        return live.Update(regions={"seats": html})

    return live.stream(request, topics=[member.campaign.topic], audience=member.pk, render=seats)


@require_POST
def invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    form = InviteForm(request.POST)
    if not form.is_valid():
        return _table_page(request, member, form)
    services.create_invite(
        campaign=member.campaign, lifetime=form.lifetime, role=form.cleaned_data["role"], key=form.key
    )
    return redirect("campaigns:members", campaign_id)


@require_POST
def revoke_invite(request: HttpRequest, campaign_id: UUID, invite_id: int) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    services.revoke_invite(invite=get_object_or_404(member.campaign.invites, pk=invite_id))
    messages.success(request, "Invite revoked. Its link no longer works.")
    return redirect("campaigns:members", campaign_id)
