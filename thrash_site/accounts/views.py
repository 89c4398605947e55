"""Signing in, set-up and reset links, passwords, and the server owner's list of accounts."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from thrash_site.forms import posted
from thrash_site.htmx import HtmxRequest
from thrash_site.server.phones import CannotOpen

from . import services
from .addresses import is_loopback, phone_access_for, public_url
from .forms import ChangePasswordForm, NewPasswordForm, SignInForm, SignUpForm
from .models import AccessLink, User
from .phones import comes_from_the_network, local_url
from .sessions import server_owner_or_403, sign_in, signed_in_user

LinkView = Callable[[HttpRequest, str], HttpResponse]

LONGEST_NEXT = 100  # a QR code holds only so much


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if htmx := cast(HtmxRequest, request).htmx:
            # htmx followed a redirect here. Move the whole page, and come back to that page, not to its fragment.
            page = htmx.current_url_abs_path or "/"
            return HttpResponseClientRedirect(redirect_to_login(page).url)
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(needs_set_up=not User.objects.exists(), **kwargs)


def reached_by_link(view: LinkView) -> LinkView:
    """The link is the permission. One that no longer works gets a page that says what to do."""

    @wraps(view)
    def wrapper(request: HttpRequest, token: str) -> HttpResponse:
        try:
            return view(request, token)
        except services.DeadLink:
            return render(request, "accounts/dead_link.html", status=HTTPStatus.GONE)

    return login_not_required(never_cache(sensitive_post_parameters()(wrapper)))


@reached_by_link
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    services.find_link(purpose=AccessLink.Purpose.SET_UP, token=token)
    form = SignUpForm(posted(request))
    if form.is_valid():
        data = form.cleaned_data
        sign_in(request, services.set_up(token=token, username=data["username"], password=data["password"]))
        return redirect(settings.SET_UP_REDIRECT_URL)
    return render(request, "accounts/set_up.html", {"form": form})


@reached_by_link
def reset(request: HttpRequest, token: str) -> HttpResponse:
    link = services.find_link(purpose=AccessLink.Purpose.RESET, token=token)
    form = NewPasswordForm(posted(request))
    if form.is_valid():
        sign_in(request, services.reset_password(token=token, password=form.cleaned_data["password"]))
        messages.success(request, "Your new password is set.")
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/reset.html", {"form": form, "account": link.user})


@reached_by_link
def sign_in_by_link(request: HttpRequest, token: str) -> HttpResponse:
    link = services.find_link(purpose=AccessLink.Purpose.SIGN_IN, token=token)
    # Merely opening a link must neither use it up nor sign somebody else out.
    ask_first = link.single_use or (request.user.is_authenticated and request.user != link.user)
    if ask_first and request.method != "POST":
        return render(request, "accounts/sign_in_by_link.html", {"account": link.user})
    sign_in(request, services.follow_sign_in_link(token=token))
    page = request.GET.get("next", "")
    return redirect(
        page if page.startswith("/") and url_has_allowed_host_and_scheme(page, None) else settings.LOGIN_REDIRECT_URL
    )


@sensitive_post_parameters()
def password(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = ChangePasswordForm(posted(request), request=request)
    if form.is_valid():
        services.change_password(user=user, password=form.cleaned_data["password"])
        update_session_auth_hash(request, user)
        messages.success(request, "Password changed. Your other devices are signed out.")
        return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/password.html", {"form": form})


@never_cache
def phone(request: HttpRequest) -> HttpResponse:
    """Opening the page makes no code. Only asking for one does."""
    context: dict[str, object] = {"minutes": services.PHONE_LIFETIME.seconds // 60}
    if request.method == "POST":
        path = services.phone_path(user=signed_in_user(request), next_path=request.GET.get("next", "")[:LONGEST_NEXT])
        url = public_url(request, path)
        context |= {"url": url, "loopback": is_loopback(url), "seconds": services.PHONE_LIFETIME.seconds}
    return render(request, "accounts/phone.html", context)


@require_POST
def switch_phones(request: HttpRequest) -> HttpResponse:
    """The panel gets itself back. Any other page is reloaded, since its links have changed."""
    server_owner_or_403(request)
    refusal = _switch_phones(request, request.POST.get("to", ""))
    if refusal or HtmxDetails(request).target == "phones":
        status = HTTPStatus.UNPROCESSABLE_ENTITY if refusal else HTTPStatus.OK
        return render(request, "accounts/phones.html", {"refusal": refusal}, status=status)
    return HttpResponseClientRefresh() if HtmxDetails(request) else redirect(settings.LOGIN_REDIRECT_URL)


def _switch_phones(request: HttpRequest, to: str) -> str:
    """Why it was not done, or nothing."""
    access = phone_access_for(request)
    if access is None:
        return "Who can reach this server is settled where it is started."
    if to == "open":
        try:
            access.open()
        except CannotOpen as error:
            return str(error)
    elif to != "closed":
        return "Choose whether to open or close it."
    elif comes_from_the_network(request):
        return f"That would cut you off. Close it on the server’s own computer, at {local_url(access)}."
    else:
        access.close()
    return ""


def people(request: HttpRequest) -> HttpResponse:
    server_owner_or_403(request)
    accounts = User.objects.filter(is_active=True).order_by("username")
    return render(request, "accounts/people.html", {"accounts": accounts})


@require_POST
def make_owner(request: HttpRequest, user_id: int) -> HttpResponse:
    server_owner_or_403(request)
    account = get_object_or_404(User, pk=user_id, is_active=True)
    services.make_owner(user=account)
    messages.success(request, f"{account} is now an owner of this server.")
    return redirect("accounts:people")


@require_POST
@never_cache
def make_reset_link(request: HttpRequest, user_id: int) -> HttpResponse:
    server_owner_or_403(request)
    account = get_object_or_404(User, pk=user_id, is_active=True)
    url = public_url(request, services.reset_path(username=account.username))
    return render(request, "accounts/reset_link.html", {"account": account, "url": url, "loopback": is_loopback(url)})
