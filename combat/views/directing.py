"""What only the GM does to a fight."""

from uuid import UUID, uuid5

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.errors import Refused, toasts_refusals
from combat import access, services
from combat.forms.acting import OUT_OF_DATE

from .replies import done


def _number(request: HttpRequest, name: str) -> int:
    try:
        return int(forms.IntegerField(min_value=0).clean(request.POST.get(name)))
    except forms.ValidationError:
        raise Refused(OUT_OF_DATE) from None


@require_POST
@toasts_refusals
def roll_for_all(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> HttpResponse:
    ringside = access.to_direct(request, campaign_id, fight_id)
    after_round = _number(request, "after_round")
    services.roll_initiative_for_all(encounter=ringside.encounter, by=ringside.member.user, after_round=after_round)
    return done(request, ringside.encounter)


@require_POST
@toasts_refusals
def undo(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> HttpResponse:
    ringside = access.to_direct(request, campaign_id, fight_id)
    seen = _number(request, "version")
    key = uuid5(fight_id, f"undo {seen}")
    services.undo(encounter=ringside.encounter, by=ringside.member.user, seen=seen, key=key)
    return done(request, ringside.encounter)


@require_POST
@toasts_refusals
def end(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> HttpResponse:
    ringside = access.to_direct(request, campaign_id, fight_id)
    winner = request.POST.get("winner") or None
    if winner and all(fighter.side != winner for fighter in ringside.view.fighters):
        raise Refused("That side is not in this fight.")
    services.end(encounter=ringside.encounter, by=ringside.member.user, winner=winner)
    return done(request, ringside.encounter)


@require_POST
@toasts_refusals
def settle(request: HttpRequest, campaign_id: UUID, fight_id: UUID, key: str) -> HttpResponse:
    ringside = access.to_direct(request, campaign_id, fight_id)
    use = request.POST.get("use")
    if use not in ("fight", "sheet"):
        raise Refused(OUT_OF_DATE)
    services.settle(encounter=ringside.encounter, key=key, use_fight=use == "fight", by=ringside.member.user)
    return done(request, ringside.encounter)
