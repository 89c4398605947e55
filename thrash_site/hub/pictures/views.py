from collections.abc import Callable
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaigns import pictures
from campaigns.access import actor_or_403, gm_or_403
from campaigns.errors import Refused, refusals_on, toasts_refusals
from thrash_site.forms import posted
from thrash_site.hub.journal import pictures as on_notes
from thrash_site.hub.journal.models import Note, NotePicture

from .forms import NotePictureForm


def _one_picture(
    request: HttpRequest, save: Callable[[pictures.NewPicture | None], None], **context: Any
) -> HttpResponse:
    form = pictures.PictureForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            save(form.new)
            return redirect(request.path)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    return render(request, "hub/pictures/one.html", {"form": form, **context}, status=status)


@pictures.takes_a_picture
def cover(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    campaign = member.campaign

    def save(new: pictures.NewPicture | None) -> None:
        pictures.set_cover(campaign=campaign, new=new)

    return _one_picture(request, save, member=member, owner=campaign, picture=campaign.cover)


@pictures.takes_a_picture
def npc_picture(request: HttpRequest, campaign_id: UUID, npc_id: UUID) -> HttpResponse:
    """For a simplified NPC, a squad or a major NPC."""
    member = gm_or_403(request, campaign_id)
    campaign = member.campaign
    npc = campaign.npcs.filter(pk=npc_id).first() or get_object_or_404(campaign.fighters, pk=npc_id, is_npc=True)

    def save(new: pictures.NewPicture | None) -> None:
        pictures.set_picture(owner=npc, new=new)

    return _one_picture(request, save, member=member, owner=npc, picture=npc.picture, is_npc=True)


@pictures.takes_a_picture
def note_pictures(request: HttpRequest, campaign_id: UUID, note_id: UUID) -> HttpResponse:
    member = actor_or_403(request, campaign_id)
    note = get_object_or_404(Note.objects.seen_by(member), pk=note_id)
    form = NotePictureForm(posted(request), request.FILES or None)
    if not member.is_gm or note.secret:
        del form.fields["secret"]
    if form.is_valid():
        with refusals_on(form):
            new, secret = form.cleaned_data["picture"], form.cleaned_data.get("secret", False)
            on_notes.add_to_note(member=member, note=note, new=new, secret=secret)
            return redirect(request.path)
    attached = NotePicture.objects.seen_by(member).filter(note=note).select_related("picture")
    context = {"member": member, "note": note, "form": form, "attached": attached}
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    return render(request, "hub/pictures/of_note.html", context, status=status)


@require_POST
def change(request: HttpRequest, campaign_id: UUID, attached_id: UUID) -> HttpResponse:
    member = actor_or_403(request, campaign_id)
    attached = get_object_or_404(NotePicture.objects.seen_by(member), pk=attached_id)
    match request.POST.get("do"):
        case "first":
            on_notes.put_first(attached=attached)
        case "remove":
            on_notes.remove(attached=attached)
        case "hide" | "share" as pressed if member.is_gm:
            on_notes.set_secret(attached=attached, secret=pressed == "hide")
    return redirect("hub:note_pictures", campaign_id, attached.note_id)


@pictures.takes_a_picture
@require_POST
@toasts_refusals
def hold(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """For the note's editor, which is told what to write into the text."""
    member = actor_or_403(request, campaign_id)
    form = NotePictureForm(request.POST, request.FILES)
    if not form.is_valid():
        raise Refused(str(form.errors["picture"][0]))
    picture = on_notes.hold(member=member, new=form.cleaned_data["picture"])
    return trigger_client_event(HttpResponse(status=HTTPStatus.NO_CONTENT), "picture-held", {"name": picture.name})
