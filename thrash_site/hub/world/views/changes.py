"""The GM's changes to a faction, and to what a hook is about."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import gm_or_403
from campaigns.errors import Refused, toasts_refusals
from campaigns.models import Member
from characters.forms import UNREADABLE
from characters.rules.commands.base import text_digest
from characters.story import access
from characters.views.dialogs import dialog, done
from thrash_site.forms import posted
from thrash_site.hub.journal import factions
from thrash_site.hub.journal.models import Faction, Note
from thrash_site.hub.world.forms import ClockForm, GoalsForm, MemberForm, NamingForm
from thrash_site.hub.world.selectors import row_of
from thrash_site.hub.world.ties import DRAWN

Data = dict[str, Any]
BODY = "hub/world/dialog_body.html"


def _faction(request: HttpRequest, campaign_id: UUID, faction_id: UUID) -> tuple[Member, Note]:
    member = gm_or_403(request, campaign_id)
    return member, get_object_or_404(Note.objects.seen_by(member), pk=faction_id, kind=Note.Kind.FACTION)


def _row(member: Member, ref: str) -> Any:
    if row := row_of(member, ref):
        return row
    raise Refused("That has been deleted.")


def goals(request: HttpRequest, campaign_id: UUID, faction_id: UUID) -> HttpResponse:
    member, note = _faction(request, campaign_id, faction_id)
    now = Faction.objects.filter(note=note).first() or Faction()
    initial = {"goals": now.goals, "size": now.size, "shown": now.shown, "was": text_digest(now.goals)}
    form = GoalsForm(posted(request), initial=initial)
    theirs: list[str] = []

    def save(data: Data) -> str:
        try:
            factions.set_goals(note=note, **data)
        except factions.GoalsChanged as clash:
            theirs.append(clash.present)
            form.data = request.POST.dict() | {"was": text_digest(clash.present)}
            raise
        return ""

    words = {"eyebrow": note.title, "title": "Goals and clock", "button": "Save", "theirs": theirs}
    return dialog(request, form, save, back=note.get_absolute_url(), member=member, body=BODY, **words)


@require_POST
@toasts_refusals
def clock(request: HttpRequest, campaign_id: UUID, faction_id: UUID) -> HttpResponse:
    (_, note), form = _faction(request, campaign_id, faction_id), ClockForm(request.POST)
    if not form.is_valid():
        raise Refused(UNREADABLE)
    factions.set_clock(note=note, filled=form.cleaned_data["filled"])
    if "page" in request.POST:
        return redirect(f"{reverse('hub:factions', args=[campaign_id])}?{urlencode({'page': request.POST['page']})}")
    return redirect(note)


def add_member(request: HttpRequest, campaign_id: UUID, faction_id: UUID) -> HttpResponse:
    member, note = _faction(request, campaign_id, faction_id)
    form = MemberForm(posted(request), member=member)

    def save(data: Data) -> str:
        factions.add_member(note=note, who=_row(member, data["name"].ref), role=data["role"], secret=data["secret"])
        return f"{data['name'].name} is a member of {note}."

    lede = "A fighter, an NPC or a note. Add a member again to change their role."
    words = {"eyebrow": note.title, "title": "Add a member", "lede": lede, "button": "Add"}
    return dialog(request, form, save, back=note.get_absolute_url(), member=member, body=BODY, **words)


@require_POST
@toasts_refusals
def remove_member(request: HttpRequest, campaign_id: UUID, faction_id: UUID, membership_id: UUID) -> HttpResponse:
    _, note = _faction(request, campaign_id, faction_id)
    if membership := note.members.filter(pk=membership_id).first():
        factions.remove_member(membership=membership)
    return redirect(note)


def point_hook(request: HttpRequest, campaign_id: UUID, hook_id: UUID) -> HttpResponse:
    member, hook = access.hook(request, campaign_id, hook_id, as_gm=True)
    form = NamingForm(posted(request), member=member)

    def save(data: Data) -> str:
        factions.point_hook(hook=hook, at=_row(member, data["name"].ref))
        return f"{hook} is about {data['name'].name}."

    lede = "A faction, a person, a place or an NPC. Players never see what a hook points at."
    words = {"eyebrow": hook.name, "title": "Who is it about?", "lede": lede, "button": "Add"}
    return dialog(request, form, save, back=hook.get_absolute_url(), member=member, body=BODY, **words)


@require_POST
@toasts_refusals
def unpoint_hook(request: HttpRequest, campaign_id: UUID, hook_id: UUID) -> HttpResponse:
    member, hook = access.hook(request, campaign_id, hook_id, as_gm=True)
    if (ref := request.POST.get("at", "")).partition(":")[0] not in DRAWN:
        raise Refused(UNREADABLE)
    factions.point_hook(hook=hook, at=_row(member, ref), about=False)
    return done(request, hook.get_absolute_url())
