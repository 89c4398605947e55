"""The list of a campaign's house rules, and the changes that need no editor."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET

from campaigns.access import gm_or_403, member_or_404
from campaigns.rulebook import HouseRules, Options, core_rulebook
from campaigns.rulebook.differences import rule_changes
from campaigns.rulebook.homebrew import BLANKS
from campaigns.rulebook.house import OPEN_SECTIONS, in_the_book
from characters.rules.files.text import MOST_BYTES
from thrash_site import limits
from thrash_site.forms import posted
from thrash_site.hub.reference.shelves import entry_or_404

from .confirm import confirm, option_changes
from .forms import PackForm
from .services import Amendment, pack_of


@require_GET
def overview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    changes = list(rule_changes(core_rulebook(), member.campaign.rulebook))
    titles = {"changed": "Changed", "added": "Homebrew", "banned": "Banned"}
    context = {
        "member": member,
        "lists": [(title, some) for what, title in titles.items() if (some := [c for c in changes if c.what == what])],
        "option_changes": list(option_changes(Options(), member.campaign.options)),
        "blanks": BLANKS,
    }
    return render(request, "hub/house_rules/overview.html", context)


def ban(request: HttpRequest, campaign_id: UUID, section: str, id: str, banned: bool) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    name = entry_or_404(member.campaign.rulebook, section, id).name
    if banned and section not in OPEN_SECTIONS:
        raise Http404
    amendment = Amendment.to_entry(section, id, lambda house: house.with_ban(section, id, banned=banned))
    verb, done = ("Ban", f"{name} is banned.") if banned else ("Allow", f"{name} is allowed again.")
    page = reverse("hub:rule", args=[campaign_id, section, id])
    return confirm(request, member, amendment, done=done, then=page, back=page, heading=f"{verb} {name}?", button=verb)


def remove(request: HttpRequest, campaign_id: UUID, section: str, id: str) -> HttpResponse:
    """Put an entry back to the book's numbers, or delete homebrew."""
    member = gm_or_403(request, campaign_id)
    name = entry_or_404(member.campaign.rulebook, section, id).name
    is_reset = in_the_book(section, id)
    verb, done = ("Reset", f"{name} is back to the book.") if is_reset else ("Delete", f"{name} is deleted.")
    return confirm(
        request,
        member,
        Amendment.to_entry(section, id, lambda house: house.without(section, id)),
        done=done,
        then=reverse("hub:house_rules", args=[campaign_id]),
        back=reverse("hub:rule", args=[campaign_id, section, id]),
        heading=f"{verb} {name}?",
        button=verb,
    )


def reset_all(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    page = reverse("hub:house_rules", args=[campaign_id])
    return confirm(
        request,
        member,
        Amendment(lambda pack: pack.but(house_rules=HouseRules())),
        done="The campaign plays by the book again.",
        then=page,
        back=page,
        heading="Drop every house rule?",
        button="Drop them all",
    )


@require_GET
def export_pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = gm_or_403(request, campaign_id).campaign
    disposition = content_disposition_header(True, f"{slugify(campaign.name) or 'campaign'}-rules.json")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(pack_of(campaign).to_json(), content_type="application/json; charset=utf-8", headers=headers)


@limits.upload(megabytes=MOST_BYTES // 2**20)
@limits.costly(limits.FILES)
def import_pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    form = PackForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return render(request, "hub/house_rules/import.html", {"member": member, "form": form})
    pack, mode = form.pack, form.cleaned_data["mode"]
    return confirm(
        request,
        member,
        Amendment(lambda ours: ours.merged(pack) if mode == "merge" else pack),
        done="The pack is imported.",
        then=reverse("hub:house_rules", args=[campaign_id]),
        back=request.path,
        carried=[("mode", mode), ("text", pack.model_dump_json())],
        heading="Merge this pack?" if mode == "merge" else "Replace your rules?",
        button="Import",
    )
