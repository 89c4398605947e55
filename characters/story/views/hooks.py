"""Granting a hook, and looking after it."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.errors import Refused, toasts_refusals
from characters.access import as_gm
from characters.forms import UNREADABLE
from characters.rules.commands.base import text_digest
from characters.story import access
from characters.story.forms import DescribeForm, GrantForm, MomentForm, NotesForm, StatusForm
from characters.story.services import hooks
from characters.views.dialogs import dialog, done
from thrash_site.forms import posted
from thrash_site.redirects import go_to

from .beats import story_url

Data = dict[str, Any]


def grant(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = as_gm(request, campaign_id, fighter_id)
    form = GrantForm(posted(request), fighter=fighter)

    def save(data: Data) -> str:
        details = {name: data[name] for name in ("kind", "premise", "name", "secret")}
        hook = hooks.grant(fighter=fighter, by=member.user, key=form.key, **details)
        return f"{hook} is your secret." if hook.secret else f"{hook} is on {fighter}'s sheet."

    words = {"title": "New hook", "lede": "A hook that grows out of play is free.", "button": "Grant it"}
    return dialog(request, form, save, back=story_url(fighter), member=member, eyebrow=fighter.name, **words)


def notes(request: HttpRequest, campaign_id: UUID, hook_id: UUID, which: hooks.Notes) -> HttpResponse:
    secret = which == "gm_notes"
    member, hook = access.hook(request, campaign_id, hook_id, as_gm=secret)
    present = getattr(hook, which)
    form = NotesForm(posted(request), initial={"text": present, "was": text_digest(present)}, gm_only=secret)
    theirs: list[str] = []

    def save(data: Data) -> str:
        try:
            hooks.write_notes(hook=hook, which=which, text=data["text"], was=data["was"])
        except hooks.NotesChanged as clash:
            theirs.append(clash.present)
            form.data = {"text": data["text"], "was": text_digest(clash.present)}
            raise
        return "Saved."

    lede = "Only GMs ever see these." if secret else f"Shared by the GM and {hook.fighter}'s player."
    words = {"eyebrow": hook.name, "title": "GM's notes" if secret else "Notes", "lede": lede, "theirs": theirs}
    back = hook.get_absolute_url()
    return dialog(request, form, save, back=back, member=member, body="characters/story/forms/notes.html", **words)


def add_moment(request: HttpRequest, campaign_id: UUID, hook_id: UUID) -> HttpResponse:
    member, hook = access.hook(request, campaign_id, hook_id)
    form = MomentForm(posted(request), may_hide=member.is_gm and not hook.secret)

    def save(data: Data) -> str:
        hooks.add_note(hook=hook, text=data["text"], secret=data.get("secret", False), by=member.user, key=form.key)
        return ""

    words = {"eyebrow": hook.name, "title": "Add to the timeline", "button": "Add it"}
    return dialog(request, form, save, back=hook.get_absolute_url(), member=member, **words)


def describe(request: HttpRequest, campaign_id: UUID, hook_id: UUID) -> HttpResponse:
    member, hook = access.hook(request, campaign_id, hook_id, as_gm=True)
    form = DescribeForm(posted(request), hook=hook)

    def save(data: Data) -> str:
        linked = {name: data.get(name, ()) for name in ("npcs", "roster_npcs")}
        hooks.describe(hook=hook, name=data["name"], premise=data.get("premise"), **linked)
        return "Saved."

    has_npcs = form.fields.keys() & {"npcs", "roster_npcs"}
    lede = "Players never see which NPCs are linked." if has_npcs else "Make NPCs under Fights, and link them here."
    words = {"eyebrow": hook.name, "title": "Name and NPCs", "lede": lede, "button": "Save"}
    return dialog(request, form, save, back=hook.get_absolute_url(), member=member, **words)


@require_POST
@toasts_refusals
def set_status(request: HttpRequest, campaign_id: UUID, hook_id: UUID) -> HttpResponse:
    member, hook = access.hook(request, campaign_id, hook_id, as_gm=True)
    form = StatusForm(request.POST)
    if not form.is_valid():
        raise Refused(UNREADABLE)
    hooks.set_status(hook=hook, status=form.cleaned_data["status"], by=member.user)
    return done(request, hook.get_absolute_url())


@require_POST
@toasts_refusals
def reveal(request: HttpRequest, campaign_id: UUID, hook_id: UUID) -> HttpResponse:
    member, hook = access.hook(request, campaign_id, hook_id, as_gm=True)
    hooks.reveal(hook=hook, by=member.user)
    return done(request, hook.get_absolute_url(), f"{hook} is on {hook.fighter}'s sheet.")


@require_POST
@toasts_refusals
def delete(request: HttpRequest, campaign_id: UUID, hook_id: UUID) -> HttpResponse:
    _, hook = access.hook(request, campaign_id, hook_id, as_gm=True)
    hooks.delete_secret(hook=hook)
    return go_to(request, story_url(hook.fighter))
