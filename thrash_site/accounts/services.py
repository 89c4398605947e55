"""Making accounts, and making and following the links that let people in."""

import hashlib
import secrets
from collections.abc import Mapping
from datetime import timedelta

from axes.utils import reset as forget_failures
from django.db import IntegrityError, connection, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode

from .models import AccessLink, User
from .names import folded

Purpose = AccessLink.Purpose

LINK_LIFETIME = timedelta(hours=24)
PHONE_LIFETIME = timedelta(minutes=2)
FIRST_ACCOUNT_LOCK = 0x7A5_0001  # any number that no other advisory lock uses


class DeadLink(LookupError):
    """The link never existed, has been used or has expired."""


class NameTaken(Exception):
    pass


def lockout_name(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """The name that failed sign-ins are counted under: the same for every spelling that reaches one account."""
    name = User.normalize_username((credentials or request.POST).get("username", "")).strip()
    user = User.objects.named(name)
    return user.lockout_name if user else folded(name)


def _hold_first_account_lock() -> None:
    """Before the first account there is no row to lock."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [FIRST_ACCOUNT_LOCK])


@transaction.atomic
def create_account(*, username: str, password: str | None) -> User:
    """The first account owns the server. With no password, only a link signs the account in."""
    _hold_first_account_lock()  # also keeps two people from taking one name at once
    if User.objects.named(username):
        raise NameTaken(username)
    try:
        return User.objects.create_user(username, password=password, is_superuser=not User.objects.exists())
    except IntegrityError:
        raise NameTaken(username) from None


def make_owner(*, user: User) -> None:
    User.objects.filter(pk=user.pk).update(is_superuser=True)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _new_token(purpose: Purpose, user: User | None, lifetime: timedelta, *, single_use: bool = True) -> str:
    now = timezone.now()
    AccessLink.objects.filter(expires__lte=now).delete()
    token = secrets.token_urlsafe(24)
    AccessLink.objects.create(
        digest=_digest(token), purpose=purpose, user=user, expires=now + lifetime, single_use=single_use
    )
    return token


def find_link(*, purpose: Purpose, token: str) -> AccessLink:
    """Look without using it up, because chat apps fetch links to preview them."""
    links = AccessLink.objects.select_related("user").filter(purpose=purpose, expires__gt=timezone.now())
    link = links.filter(digest=_digest(token)).first()
    if link is None or (purpose == Purpose.SET_UP and User.objects.exists()):
        raise DeadLink
    return link


def _follow(purpose: Purpose, token: str) -> User:
    link = find_link(purpose=purpose, token=token)
    # Of two requests that race for a single-use link, only one deletes the row.
    if link.user is None or (link.single_use and not link.delete()[0]):
        raise DeadLink
    return link.user


def setup_path() -> str | None:
    """A link that makes the first account, or None once there is one."""
    if User.objects.exists():
        return None
    return reverse("accounts:set_up", args=[_new_token(Purpose.SET_UP, None, LINK_LIFETIME)])


@transaction.atomic
def set_up(*, token: str, username: str, password: str) -> User:
    _hold_first_account_lock()
    find_link(purpose=Purpose.SET_UP, token=token)
    AccessLink.objects.filter(purpose=Purpose.SET_UP).delete()
    return create_account(username=username, password=password)


@transaction.atomic
def reset_path(*, username: str) -> str:
    """A link that sets a new password, once. It replaces any earlier one. Raises LookupError for an unknown name."""
    named = User.objects.named(username.strip())
    user = named and User.objects.select_for_update(no_key=True).filter(pk=named.pk, is_active=True).first()
    if user is None:
        raise LookupError(f"No account is named “{username}”.")
    user.access_links.filter(purpose=Purpose.RESET).delete()
    return reverse("accounts:reset", args=[_new_token(Purpose.RESET, user, LINK_LIFETIME)])


@transaction.atomic
def reset_password(*, token: str, password: str) -> User:
    user = _follow(Purpose.RESET, token)
    change_password(user=user, password=password)
    return user


@transaction.atomic
def change_password(*, user: User, password: str) -> None:
    """A new password also ends the user's links and lifts a lock-out."""
    user.set_password(password)
    user.save(update_fields=["password"])
    user.access_links.all().delete()
    forget_failures(username=user.lockout_name)


def sign_in_path(
    *, user: User, lifetime: timedelta = LINK_LIFETIME, single_use: bool = False, next_path: str = ""
) -> str:
    """A link that signs the user in and then leads to `next_path`."""
    token = _new_token(Purpose.SIGN_IN, user, lifetime, single_use=single_use)
    path = reverse("accounts:sign_in_by_link", args=[token])
    return f"{path}?{urlencode({'next': next_path})}" if next_path else path


def follow_sign_in_link(*, token: str) -> User:
    return _follow(Purpose.SIGN_IN, token)


def phone_path(*, user: User, next_path: str) -> str:
    """A link to hold up on a screen that others can see: it works once, and not for long."""
    return sign_in_path(user=user, lifetime=PHONE_LIFETIME, single_use=True, next_path=next_path)
