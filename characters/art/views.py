"""Serving figures, effects and move cards. Nothing here reads the database or a session."""

from typing import get_args

from django.contrib.auth.decorators import login_not_required
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from characters.figures import VERSION, Crop, Look, UnknownPose
from characters.figures.animations import animations
from characters.figures.effects import effects

from .pictures import card_drawing, card_url, drawing, effect_drawing, effect_url, figure_url, unsign

FOR_GOOD = f"private, max-age={365 * 24 * 3600}, immutable"


@login_not_required
@require_safe
@gzip_page
def figure(
    request: HttpRequest, version: str, signed: str, crop: Crop, pose: str, outline: bool = False
) -> HttpResponse:
    if crop not in get_args(Crop):
        raise Http404
    look = _look_or_404(signed)
    try:
        picture = drawing(look, pose, crop, outline)
    except UnknownPose:
        raise Http404 from None
    if version != VERSION:  # a page that has been open since before an upgrade
        return redirect(figure_url(look, pose, crop=crop, outline=outline))
    return _svg(picture)


@login_not_required
@require_safe
@gzip_page
def effect(request: HttpRequest, version: str, effect_id: str, element: str, colour: str) -> HttpResponse:
    if effect_id not in effects():
        raise Http404
    try:
        look = Look(element=element, ki_colour=f"#{colour}")
    except ValueError:
        raise Http404 from None
    if version != VERSION:
        return redirect(effect_url(effect_id, look))
    return _svg(effect_drawing(effect_id, look.element, look.ki_colour))


@login_not_required
@require_safe
@gzip_page
def card(request: HttpRequest, version: str, signed: str, animation_id: str) -> HttpResponse:
    look = _look_or_404(signed)
    if animation_id not in animations():
        raise Http404
    if version != VERSION:
        return redirect(card_url(look, animation_id))
    return _svg(card_drawing(look, animation_id, False))


def _look_or_404(signed: str) -> Look:
    try:
        return unsign(signed)
    except (BadSignature, ValueError):
        raise Http404 from None


def _svg(picture: bytes) -> HttpResponse:
    return HttpResponse(picture, content_type="image/svg+xml", headers={"Cache-Control": FOR_GOOD})
