"""Signing a user in, and getting the signed-in user of a request."""

from django.contrib.auth import authenticate, login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from .models import User


def sign_in(request: HttpRequest, user: User) -> None:
    """Start a session for a user who has proved who they are by other means than the sign-in form."""
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def signed_in_user(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def is_own_password(request: HttpRequest, password: str) -> bool:
    """A wrong one counts as a failed sign-in, or a phone left on the table would give endless guesses."""
    user = signed_in_user(request)
    return authenticate(request, username=user.username, password=password) == user


def server_owner_or_403(request: HttpRequest) -> User:
    user = signed_in_user(request)
    if not user.is_owner:
        raise PermissionDenied("Only the server's owner can do that.")
    return user
