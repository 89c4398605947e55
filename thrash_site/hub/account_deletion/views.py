"""The page that deletes an account."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.errors import refusals_on
from thrash_site.accounts.forms import password_field
from thrash_site.accounts.names import folded
from thrash_site.accounts.sessions import is_own_password, signed_in_user
from thrash_site.forms import posted

from . import services


class AccountDeletionForm(forms.Form):
    password = password_field("Your password", "current-password")
    name = forms.CharField(label="Your user name", max_length=100, help_text="You have no password, so type this.")

    def __init__(self, data: Any, *, request: HttpRequest) -> None:
        super().__init__(data)
        self.request, self.user = request, signed_in_user(request)
        del self.fields["name" if self.user.has_usable_password() else "password"]

    def clean_password(self) -> None:
        if not is_own_password(self.request, self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")

    def clean_name(self) -> None:
        if folded(self.cleaned_data["name"]) != folded(self.user.username):
            raise forms.ValidationError("That is not your user name.")


@sensitive_post_parameters()
def delete_account(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = AccountDeletionForm(posted(request), request=request)
    if form.is_valid():
        with refusals_on(form):
            services.delete_account(user=user)
            logout(request)
            messages.success(request, "Your account is deleted. Thanks for playing.")
            return redirect("accounts:sign_in")
    fighters = user.fighters.filter(campaign__members__user=user).only("name", "campaign_id", "owner_id")
    context = {"form": form, "deletion": services.plan_deletion(user), "fighters": fighters}
    return render(request, "hub/delete_account.html", context)
