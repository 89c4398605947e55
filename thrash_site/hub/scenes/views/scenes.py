"""Writing, ordering, moving, copying and deleting scenes."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.errors import Refused, refusals_on, toasts_refusals
from characters.views.dialogs import done
from thrash_site.forms import posted
from thrash_site.hub.scenes import access
from thrash_site.hub.scenes.forms import PlaceInOrderForm, SceneForm, SessionChoiceForm
from thrash_site.hub.scenes.services import preparing
from thrash_site.redirects import go_to

from .replies import dialog, sheet_url


def add(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    member, session = access.to_session(request, campaign_id, number)
    form = SceneForm(posted(request), member.campaign, spotlight=request.GET.get("for"))
    if form.is_valid():
        with refusals_on(form):
            scene = preparing.add_scene(campaign=member.campaign, number=number, draft=form.draft, key=form.key)
            return go_to(request, scene.get_absolute_url())
    words = {"eyebrow": str(session), "title": "New scene", "button": "Add the scene"}
    return dialog(request, "scene", member=member, form=form, back=sheet_url(campaign_id, number), **words)


def edit(request: HttpRequest, campaign_id: UUID, scene_id: UUID) -> HttpResponse:
    member, scene = access.to_scene(request, campaign_id, scene_id)
    form, back = SceneForm(posted(request), member.campaign, scene), scene.get_absolute_url()
    if form.is_valid():
        with refusals_on(form):
            try:
                preparing.change_scene(scene=scene, draft=form.draft, was=form.was)
            except preparing.SceneChangedElsewhere as clash:
                form.show_newer(clash)
                raise
            return done(request, back)
    return dialog(request, "scene", member=member, form=form, back=back, title="Edit the scene", button="Save")


@require_POST
@toasts_refusals
def reorder(request: HttpRequest, campaign_id: UUID, scene_id: UUID) -> HttpResponse:
    _, scene = access.to_scene(request, campaign_id, scene_id)
    form = PlaceInOrderForm(request.POST)
    if not form.is_valid():
        raise Refused("The running order has no such place.")
    preparing.reorder(scene=scene, place=form.cleaned_data["place"])
    return done(request, scene.get_absolute_url())


def move(request: HttpRequest, campaign_id: UUID, scene_id: UUID) -> HttpResponse:
    """Or copy."""
    member, scene = access.to_scene(request, campaign_id, scene_id)
    form = SessionChoiceForm(posted(request), scene)
    if form.is_valid():
        number = form.cleaned_data["number"]
        with refusals_on(form):
            if "copy" in request.POST:
                copy = preparing.copy_scene(scene=scene, number=number, key=form.key)
                messages.success(request, f"This is the copy, in session {number}.")
                return go_to(request, copy.get_absolute_url())
            preparing.move_scene(scene=scene, number=number)
            messages.success(request, f"“{scene}” is now in session {number}.")
            return go_to(request, sheet_url(campaign_id, scene.number))
    words = {"eyebrow": str(scene), "title": "Copy" if scene.is_played else "Move or copy"}
    return dialog(request, "move", member=member, form=form, scene=scene, back=scene.get_absolute_url(), **words)


@require_POST
@toasts_refusals
def delete(request: HttpRequest, campaign_id: UUID, scene_id: UUID) -> HttpResponse:
    _, scene = access.to_scene(request, campaign_id, scene_id)
    preparing.delete_scene(scene=scene)
    messages.success(request, f"“{scene}” is in the bin.")
    return go_to(request, sheet_url(campaign_id, scene.number))
