"""Following an invite: the only way to sign up."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth import authenticate
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaigns import services
from campaigns.errors import Refused, refusals_on, toasts_refusals
from campaigns.models import Departure, Invite, Member
from thrash_site.accounts.forms import SignUpForm
from thrash_site.accounts.models import User
from thrash_site.accounts.services import NameTaken
from thrash_site.accounts.sessions import sign_in
from thrash_site.forms import posted

STILL_WATCHING = "You are a spectator here, and an invite does not change that. The GM can make you a player."


@login_not_required
@never_cache
@sensitive_post_parameters()
@toasts_refusals
def join(request: HttpRequest, token: str) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    if user and (seat := user.memberships.filter(campaign__invites__token=token).first()):
        if seat.is_spectator and seat.campaign.invites.filter(token=token, role=Member.Role.PLAYER).exists():
            messages.info(request, STILL_WATCHING)
        return redirect(seat.campaign)
    invite = Invite.objects.open().select_related("campaign").filter(token=token).first()
    if invite is None:
        departure = user and Departure.objects.of(user).filter(campaign__invites__token=token).first()
        return render(request, "campaigns/dead_invite.html", {"departure": departure}, status=HTTPStatus.GONE)

    form = None
    if user is None:
        form = SignUpForm(posted(request))
        if form.is_valid():
            with refusals_on(form):
                member = _sign_up(request, invite, form.cleaned_data["username"], form.cleaned_data["password"])
                sign_in(request, member.user)
                return _welcome(request, member)
    elif request.method == "POST":
        return _welcome(request, services.join(invite=invite, user=user))
    role = invite.role_for(user) if user else invite.role
    context = {"campaign": invite.campaign, "role": role, "form": form, "left_as_spectator": role != invite.role}
    return render(request, "campaigns/join.html", context)


def _sign_up(request: HttpRequest, invite: Invite, username: str, password: str) -> Member:
    try:
        return services.sign_up(invite=invite, username=username, password=password)
    except NameTaken:
        # After a double tap the name is taken by this very person, and the password proves it.
        if user := authenticate(request, username=username, password=password):
            return services.join(invite=invite, user=user)
        raise Refused("Somebody has that name. Pick another, or sign in if it is you.", field="username") from None


def _welcome(request: HttpRequest, member: Member) -> HttpResponse:
    messages.success(request, f"Welcome to {member.campaign}, {member}.")
    return redirect(member.campaign)
