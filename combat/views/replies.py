from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from combat.models import Encounter


def done(request: HttpRequest, encounter: Encounter) -> HttpResponse:
    """The page that asked hears the result on its stream, like every other."""
    return HttpResponse(status=HTTPStatus.NO_CONTENT) if request.headers.get("HX-Request") else redirect(encounter)
