from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.access import gm_or_403
from campaigns.errors import Refused, refusals_on, toasts_refusals
from characters import access
from thrash_site.forms import posted
from thrash_site.modules.access import on_or_404

from . import services
from .forms import DuelForm, TechniqueForm
from .rules import ID
from .rules.settings import own_techniques, techniques_in


def _status(request: HttpRequest) -> HTTPStatus:
    """422 for a post, since one that reaches the template has failed."""
    return HTTPStatus.UNPROCESSABLE_ENTITY if request.method == "POST" else HTTPStatus.OK


def new(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = on_or_404(gm_or_403(request, campaign_id), ID)
    form = DuelForm(posted(request), member)
    if form.is_valid():
        with refusals_on(form):
            corners, name = [each.corner for each in form.corners], form.cleaned_data["name"]
            duel = services.begin_duel(
                campaign=member.campaign, corners=corners, by=member.user, name=name, key=form.key
            )
            return redirect(duel)
    return render(request, "modules/blade_duel/new.html", {"member": member, "form": form}, status=_status(request))


def techniques(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The list, beside a form for a new one or for the one that `?edit=` names."""
    member = on_or_404(gm_or_403(request, campaign_id), ID)
    campaign, id = member.campaign, request.GET.get("edit", "")
    own = own_techniques(campaign.rulebook)
    if request.method == "POST" and "delete" in request.POST:
        services.set_technique(campaign=campaign, id=request.POST["delete"], technique=None)
        messages.success(request, "That technique is in the bin.")
        return redirect("blade_duel:techniques", campaign_id)
    editing = own.get(id)
    if id and not editing and request.method != "POST":
        raise Http404
    form = TechniqueForm(posted(request), initial=dict(editing) if editing else None)
    if form.is_valid():
        with refusals_on(form):  # a new one's id is its form's key, so sending it twice makes one
            services.set_technique(
                campaign=campaign, id=id if editing else f"own-{form.key.hex[:8]}", technique=form.technique
            )
            messages.success(request, f"{form.technique.name} is ready for the next duel.")
            return redirect("blade_duel:techniques", campaign_id)
    context = {
        "member": member,
        "form": form,
        "editing": editing,
        "own": own,
        "techniques": techniques_in(campaign.rulebook),
    }
    return render(request, "modules/blade_duel/techniques.html", context, status=_status(request))


@require_POST
@toasts_refusals
def weapon(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    member, fighter = access.to_run(request, campaign_id, fighter_id)
    on_or_404(member, ID)
    if id := request.POST.get("maintain"):
        services.maintain(fighter=fighter, weapon=id)
        messages.success(request, "Cleaned, oiled and as good as new.")
    elif id := request.POST.get("carry"):
        services.carry(fighter=fighter, weapon=id)
        messages.success(request, f"{fighter} will bring that to the next duel.")
    else:
        raise Refused("Pick a weapon.")
    return redirect(f"{fighter.get_absolute_url()}#duel-weapon")
