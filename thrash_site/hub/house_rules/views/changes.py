"""The list of a campaign's house rules, and the changes that need no editor."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET

from campaigns.access import gm_or_403, member_or_404
from campaigns.rulebook import NEW_CAMPAIGN, HouseRules, core_rulebook
from campaigns.rulebook.alphabet import alphabetical
from campaigns.rulebook.clashes import Fitted, fit_in
from campaigns.rulebook.differences import rule_changes
from campaigns.rulebook.homebrew import BLANKS
from campaigns.rulebook.house import OPEN_SECTIONS, in_the_book
from campaigns.rulebook.pack import Pack
from characters.rules.files.text import MOST_BYTES
from thrash_site import limits
from thrash_site.forms import posted
from thrash_site.hub.house_rules.forms import PackForm
from thrash_site.hub.house_rules.services import Amendment, homebrew_in_use, pack_of, with_our_secrets
from thrash_site.hub.reference.sections import entry_or_404

from .confirm import confirm, option_changes


@require_GET
def overview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    changes = list(rule_changes(core_rulebook(), member.rulebook))
    titles = {"changed": "Changed", "added": "Homebrew", "banned": "Banned"}
    context = {
        "member": member,
        "lists": [(title, some) for what, title in titles.items() if (some := [c for c in changes if c.what == what])],
        "option_changes": list(option_changes(NEW_CAMPAIGN, member.campaign.options)),
        "secret": member.rulebook.secret,
        "blanks": BLANKS,
    }
    return render(request, "hub/house_rules/overview.html", context)


def ban(request: HttpRequest, campaign_id: UUID, section: str, id: str, banned: bool) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    name = entry_or_404(member.rulebook, section, id).name
    if banned and section not in OPEN_SECTIONS:
        raise Http404
    amendment = Amendment.to_entry(section, id, lambda house: house.with_ban(section, id, banned=banned))
    verb, done = ("Ban", f"{name} is banned.") if banned else ("Allow", f"{name} is allowed again.")
    page = reverse("hub:rule", args=[campaign_id, section, id])
    return confirm(request, member, amendment, done=done, then=page, back=page, heading=f"{verb} {name}?", button=verb)


def reveal(request: HttpRequest, campaign_id: UUID, section: str, id: str) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    name = entry_or_404(member.rulebook, section, id).name
    amendment = Amendment.to_entry(section, id, lambda house: house.revealing([f"{section}/{id}"]))
    page, done = reverse("hub:rule", args=[campaign_id, section, id]), f"Players can read {name}."
    return confirm(
        request, member, amendment, done=done, then=page, back=page, heading=f"Reveal {name}?", button="Reveal"
    )


def hide(request: HttpRequest, campaign_id: UUID, section: str, id: str) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    name = entry_or_404(member.rulebook, section, id).name
    amendment = Amendment.to_entry(section, id, lambda house: house.with_secrets([*house.secret, f"{section}/{id}"]))
    page, heading = reverse("hub:rule", args=[campaign_id, section, id]), f"Make {name} secret?"
    done = f"{name} is secret."
    return confirm(
        request, member, amendment, done=done, then=page, back=page, heading=heading, button="Make it secret"
    )


def remove(request: HttpRequest, campaign_id: UUID, section: str, id: str) -> HttpResponse:
    """Put an entry back to the book's numbers, or delete homebrew."""
    member = gm_or_403(request, campaign_id)
    name = entry_or_404(member.rulebook, section, id).name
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
    kept = homebrew_in_use(member.campaign, groove=member.campaign.options.groove)
    return confirm(
        request,
        member,
        Amendment(lambda pack: pack.replace(house_rules=kept)),
        done=f"The campaign plays by the book again{', but for the homebrew in use' if kept.entries else ''}.",
        kept=sorted(map(member.rulebook.name_of, kept.refs), key=alphabetical),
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
    fitted = fit_in(pack.house_rules, theirs=pack.rulebook, ours=member.rulebook)
    kept = homebrew_in_use(member.campaign, groove=pack.options.groove) if mode == "replace" else HouseRules()

    def rewrite(ours: Pack) -> Pack:
        if mode == "replace":
            return with_our_secrets(pack.replace(house_rules=kept | pack.house_rules), ours)
        return with_our_secrets(ours.merged(_as_fitted(pack, fitted) if mode == "both" else pack), ours)

    return confirm(
        request,
        member,
        Amendment(rewrite),
        clashes=fitted.clashes if mode == "merge" else (),
        kept=sorted(map(member.rulebook.name_of, kept.refs - pack.house_rules.refs), key=alphabetical),
        done="The pack is imported.",
        then=reverse("hub:house_rules", args=[campaign_id]),
        back=request.path,
        carried=[("mode", mode), ("text", pack.model_dump_json())],
        heading="Replace your rules?" if mode == "replace" else "Merge this pack?",
        button="Import",
    )


def _as_fitted(pack: Pack, fitted: Fitted) -> Pack:
    groove = fitted.new_ids.get(f"grooves/{pack.options.groove}", pack.options.groove)
    return pack.replace(house_rules=fitted.house, options=pack.options.model_copy(update={"groove": groove}))
