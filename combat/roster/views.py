"""The roster's pages. All are the GM's alone."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_or_403
from campaigns.errors import Refused, refusals_on, toasts_refusals
from campaigns.idempotency import key_from
from campaigns.models import Campaign, Member
from characters.figures import parts
from characters.looks import views as looks
from characters.models import Fighter
from characters.rules.ready import build_of, quick_starts, villains
from characters.services.fighters import create_fighter
from combat.models import RosterNpc
from combat.npcs import move_lists
from thrash_site.forms import posted

from . import services
from .blocks import LevelScale, major_block
from .forms import LEVELS, AddForm, NpcForm
from .move_form import KINDS


def _as_gm(request: HttpRequest, campaign_id: UUID, npc_id: UUID) -> tuple[Member, RosterNpc]:
    member = gm_or_403(request, campaign_id)
    return member, get_object_or_404(member.campaign.npcs, pk=npc_id)


def _place_of(entry: RosterNpc | Fighter) -> str:
    return f"{reverse('combat:npcs', args=[entry.campaign_id])}#npc-{entry.pk}"


def _to_roster(entry: RosterNpc | Fighter) -> HttpResponse:
    return redirect(_place_of(entry))


@require_safe
def roster(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    scale = LevelScale(member.campaign)
    entries = [(entry, scale.block(entry.npc)) for entry in member.campaign.npcs.all()]
    fighters = Fighter.objects.filter(is_npc=True, retired=None).listed_for(member)
    majors = [(fighter, major_block(fighter.sheet)) for fighter in fighters]
    return render(request, "combat/roster/roster.html", {"member": member, "entries": entries, "majors": majors})


def add(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    campaign = member.campaign
    level = next((n for n in LEVELS if str(n) == request.GET.get("level")), campaign.power_level)
    form = AddForm(posted(request), initial={"level": level})
    if form.is_valid():
        with refusals_on(form):
            made = _add(campaign, form)
            messages.success(request, f"{made} is on your roster.")
            return _to_roster(made)
    scale = LevelScale(campaign)
    lists = [(each, scale.block(each.npc(level))) for each in move_lists().values()]
    context = {
        "member": member,
        "form": form,
        "level": level,
        "levels": LEVELS,
        "shelves": [
            ("Lone fighters", [(each, block) for each, block in lists if not each.squad]),
            ("Minion squads", [(each, block) for each, block in lists if each.squad]),
        ],
        "villains": villains(),
        "starts": quick_starts(campaign.rulebook),
    }
    return render(request, "combat/roster/add.html", context)


def _add(campaign: Campaign, form: AddForm) -> RosterNpc | Fighter:
    (shelf, _, id), level = form.cleaned_data["pick"].partition(":"), form.cleaned_data["level"]
    if shelf == "list" and id in move_lists():
        return services.add_npc(campaign=campaign, move_list=move_lists()[id], level=level, key=form.key)
    for start in {"villain": villains(), "start": quick_starts(campaign.rulebook)}.get(shelf, ()):
        if start.id == id:
            build = build_of(start, campaign.rulebook, level)
            return create_fighter(campaign=campaign, build=build, is_npc=True, key=form.key)
    raise Refused("This campaign does not offer that one. Pick another.")


def edit(request: HttpRequest, campaign_id: UUID, npc_id: UUID) -> HttpResponse:
    member, entry = _as_gm(request, campaign_id, npc_id)
    form, clashed = NpcForm(posted(request), entry=entry), False
    if (kind := request.POST.get("add", "")) in KINDS:
        form.add_row(kind)
    elif form.is_valid():
        data = form.cleaned_data
        with refusals_on(form):
            try:
                entry = services.change_npc(entry=entry, npc=form.npc, notes=data["notes"], seen=data["revision"])
            except services.NpcChangedElsewhere as clash:
                entry, clashed = clash.latest, True
                form.resend(revision=entry.revision)
            else:
                messages.success(request, f"{entry} is saved.")
                return _to_roster(entry)
    block = LevelScale(member.campaign).block(entry.npc)
    context = {"member": member, "entry": entry, "stats": block, "form": form, "kinds": KINDS, "clashed": clashed}
    return render(request, "combat/roster/edit.html", context)


@toasts_refusals
def look(request: HttpRequest, campaign_id: UUID, npc_id: UUID) -> HttpResponse:
    """Their moves name no weapon, so they may carry any."""
    member, entry = _as_gm(request, campaign_id, npc_id)

    def wearer() -> looks.Wearer:
        latest = get_object_or_404(member.campaign.npcs, pk=npc_id) if request.method == "POST" else entry
        weapons, stream_url = [*parts.names("weapon")], reverse("combat:npc_look_stream", args=[campaign_id, npc_id])
        return looks.Wearer(latest.name, latest.look, latest.stored_look, weapons, _place_of(latest), stream_url)

    return looks.edit(request, member, wearer, lambda change: services.change_npc_look(entry=entry, change=change))


def look_stream(request: HttpRequest, campaign_id: UUID, npc_id: UUID) -> HttpResponseBase:
    member, _ = _as_gm(request, campaign_id, npc_id)
    return looks.stream(request, member, lambda: _as_gm(request, campaign_id, npc_id)[1].look)


@require_POST
@toasts_refusals
def copy(request: HttpRequest, campaign_id: UUID, npc_id: UUID) -> HttpResponse:
    _, entry = _as_gm(request, campaign_id, npc_id)
    return redirect(services.copy_npc(entry=entry, key=key_from(request)))


@require_POST
@toasts_refusals
def delete(request: HttpRequest, campaign_id: UUID, npc_id: UUID) -> HttpResponse:
    _, entry = _as_gm(request, campaign_id, npc_id)
    services.delete_npc(entry=entry)
    messages.success(request, f"{entry} is in the bin.")
    return redirect("combat:npcs", campaign_id)
