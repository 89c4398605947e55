"""Forms for signing in, signing up and setting a password."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from .models import User
from .sessions import is_own_password, signed_in_user

LONGEST_PASSWORD = 256


def password_field(label: str, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput(attrs={"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=LONGEST_PASSWORD, widget=widget, **options)


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That user name and password do not match. Try again.",
    }
    password = password_field("Password", "current-password")


class NewPasswordForm(forms.Form):
    password = password_field("New password", "new-password", help_text="At least 8 characters.")
    again = password_field("Type it again", "new-password")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password)
        return password

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if self.cleaned_data.get("password", again) != again:
            raise forms.ValidationError("The two passwords differ.")
        return again


class SignUpForm(NewPasswordForm):
    field_order = ["username"]

    username = UsernameField(
        label="User name",
        help_text="What the table calls you, not your fighter.",
        max_length=User._meta.get_field("username").max_length,
        validators=[User.name_validator],
    )
    password = password_field("Password", "new-password", help_text="At least 8 characters.")


class ChangePasswordForm(NewPasswordForm):
    field_order = ["current"]

    current = password_field("Current password", "current-password")

    def __init__(self, data: Any = None, *, request: HttpRequest) -> None:
        super().__init__(data)
        self.request = request
        if not signed_in_user(request).has_usable_password():  # the account has only ever come in by link
            del self.fields["current"]

    def clean_current(self) -> str:
        current: str = self.cleaned_data["current"]
        if not is_own_password(self.request, current):
            raise forms.ValidationError("That is not your current password.")
        return current
