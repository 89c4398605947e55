"""Changing an entry, and making a new one."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.access import gm_or_403
from campaigns.errors import refusals_on
from campaigns.models import Member
from campaigns.rulebook.design import appraise
from campaigns.rulebook.homebrew import BLANKS
from campaigns.rulebook.house import OPEN_SECTIONS
from campaigns.rulebook.schema import Entry
from thrash_site.forms import posted
from thrash_site.hub.house_rules import services
from thrash_site.hub.house_rules.forms import EntryForm
from thrash_site.hub.house_rules.services import Amendment, OutOfDate
from thrash_site.hub.reference.sections import entry_or_404

from .confirm import is_confirmed, show

_NOT_CARRIED = ("csrfmiddlewaretoken", "step", "version")
_SUGGESTED = ("name", "summary", "ap", "ki", "super", "av", "damage", "move", "secret")  # by a link to a new entry
_BEHIND = (
    "This entry was changed in another tab after you opened it. What you typed is still here: "
    "review it again to see what it would replace."
)


def change(request: HttpRequest, campaign_id: UUID, section: str, id: str) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    rulebook = member.rulebook
    entry = entry_or_404(rulebook, section, id)
    form = EntryForm(posted(request), rulebook=rulebook, section=section, entry=entry)
    form.initial["version"] = services.version_of(member.campaign, (section, id))
    return _edit(request, member, form, f"Change {entry.name}", reverse("hub:rule", args=[campaign_id, section, id]))


def new(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    if (blank := BLANKS.get(kind)) is None:
        raise Http404
    form = _form_for_new(request, member, blank.section, blank.entry)
    form.initial.update(name="", summary="")
    form.initial.update({name: request.GET[name] for name in _SUGGESTED if name in request.GET})
    return _edit(request, member, form, f"New {blank.noun}", reverse("hub:house_rules", args=[campaign_id]))


def copy(request: HttpRequest, campaign_id: UUID, section: str, id: str) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    entry = entry_or_404(member.rulebook, section, id)
    if section not in OPEN_SECTIONS:
        raise Http404
    form = _form_for_new(request, member, section, entry)
    form.initial.update(name=f"{entry.name} II", secret=f"{section}/{id}" in member.rulebook.secret)
    return _edit(request, member, form, f"Copy {entry.name}", reverse("hub:rule", args=[campaign_id, section, id]))


def _form_for_new(request: HttpRequest, member: Member, section: str, start: Entry) -> EntryForm:
    form = EntryForm(posted(request), rulebook=member.rulebook, section=section, entry=start, is_new=True)
    form.initial["version"] = services.version_of(member.campaign, (section, ""))  # that of an entry that is not there
    return form


def _edit(request: HttpRequest, member: Member, form: EntryForm, heading: str, back: str) -> HttpResponse:
    is_valid = form.is_valid()
    design = None if form.book_entry else appraise(form.entry)
    context = {"member": member, "form": form, "design": design, "heading": heading, "back": back}
    if request.POST.get("step") == "meter":
        return render(request, "hub/house_rules/editor.html#design", context)
    if is_valid and request.POST.get("step") != "edit":
        with refusals_on(form):
            try:
                return _review_or_save(request, member, form, context)
            except OutOfDate:
                _catch_up(form, member)
    return render(request, "hub/house_rules/editor.html", context)


def _review_or_save(request: HttpRequest, member: Member, form: EntryForm, context: dict[str, object]) -> HttpResponse:
    section, entry, version = form.section, form.entry, form.cleaned_data["version"]
    secret = [f"{section}/{entry.id}"] if form.cleaned_data.get("secret") else []
    amendment = Amendment.to_entry(
        section, entry.id, lambda house: house.with_entry(section, entry).with_secrets([*house.secret, *secret])
    )
    if is_confirmed(request):
        services.amend(campaign=member.campaign, amendment=amendment, version=version)
        messages.success(request, f"{entry.name} is saved.")
        return redirect("hub:rule", member.campaign_id, section, entry.id)
    preview = services.preview(campaign=member.campaign, amendment=amendment)
    if preview.version != version:
        raise OutOfDate(_BEHIND)
    carried = [(name, value) for name, values in request.POST.lists() if name not in _NOT_CARRIED for value in values]
    page = {"heading": f"Save {entry.name}?", "button": "Save", "design": context["design"], "can_edit": True}
    return show(request, member, preview, carried=carried, **page)


def _catch_up(form: EntryForm, member: Member) -> None:
    """Say that the entry changed elsewhere, and give the form its current version so that the next try works."""
    member.campaign.refresh_from_db()
    form.add_error(None, _BEHIND)
    assert isinstance(form.data, QueryDict)
    form.data = data = form.data.copy()
    data["version"] = services.version_of(member.campaign, (form.section, form.entry.id))
