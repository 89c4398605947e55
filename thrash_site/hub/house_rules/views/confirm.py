"""The page on which every change to the rules is shown before it is made."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.errors import Refused
from campaigns.forms import SettingsForm
from campaigns.models import Member
from campaigns.rulebook import Options
from campaigns.rulebook.differences import FieldChange
from campaigns.rulebook.labels import label
from campaigns.rulebook.wording import NOTHING
from combat.lab import questions
from combat.lab.services import queue
from combat.models import LabRun
from thrash_site.hub.house_rules import services
from thrash_site.hub.house_rules.services import Amendment, Preview


def is_confirmed(request: HttpRequest) -> bool:
    return request.POST.get("step") == "confirm"


def confirm(
    request: HttpRequest,
    member: Member,
    amendment: Amendment,
    *,
    done: str,
    then: str,
    carried: Iterable[tuple[str, str]] = (),
    **page: Any,
) -> HttpResponse:
    """Show the change, or make it and go on to `then`. `page` has the heading, the button and the way back."""
    refusal, preview = None, None
    if is_confirmed(request):
        try:
            services.amend(campaign=member.campaign, amendment=amendment, version=request.POST.get("version", ""))
        except Refused as error:
            refusal = error
            member.campaign.refresh_from_db()
        else:
            messages.success(request, done)
            return redirect(then)
    try:
        preview = services.preview(campaign=member.campaign, amendment=amendment)
    except Refused as error:
        refusal = error
    return show(request, member, preview, refusal=refusal, carried=carried, **page)


def show(request: HttpRequest, member: Member, preview: Preview | None, **page: Any) -> HttpResponse:
    options = list(option_changes(*preview.options)) if preview else []
    if preview and request.POST.get("step") == "lab":
        try:
            return redirect(_tried(member, preview))
        except Refused as error:
            page["refusal"] = error
    context = {"member": member, "preview": preview, "option_changes": options, **page}
    return render(request, "hub/house_rules/confirm.html", context)


def _tried(member: Member, preview: Preview) -> LabRun:
    names = [rule.entry.name for rule in preview.rules] or ["the settings"]
    plan = questions.house_rule(member.campaign, preview.after, touched=[each.fighter for each in preview.fighters])
    return queue(member=member, title=f"A change to {names[0]}{' and more' if names[1:] else ''}", plan=plan)


def option_changes(before: Options, after: Options) -> Iterator[FieldChange]:
    for name, value in after:
        if value != getattr(before, name):
            field = SettingsForm.base_fields.get(name)
            yield FieldChange(str(field.label) if field else label(name), *map(_words, (getattr(before, name), value)))


def _words(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_words, value)) or NOTHING
    if isinstance(value, dict):
        return "; ".join(f"{label(name)}: {_words(each)}" for name, each in value.items()) or NOTHING
    if isinstance(value, list):
        return f"{len(value)} in all"
    if isinstance(value, bool):
        return "on" if value else "off"
    return NOTHING if value is None else str(value).removeprefix("house-").replace("-", " ").capitalize()
