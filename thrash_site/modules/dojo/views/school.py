"""The campaign's Dojo: who trains in what, and the GM's own styles."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.access import gm_or_403, member_or_404
from campaigns.errors import refusals_on, toasts_refusals
from characters.models import Fighter
from thrash_site.forms import posted
from thrash_site.modules.access import on_or_404
from thrash_site.modules.dojo.rules import ID, schema, wording

from .. import services
from ..forms import StyleForm
from ..rules.settings import settings_in, styles_in


def school(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = on_or_404(member_or_404(request, campaign_id), ID)
    campaign, students = member.campaign, []
    for fighter in Fighter.objects.seen_by(member).filter(approved__isnull=False, retired=None).order_by("name"):
        fighter.campaign = campaign
        students.append((fighter, services.student_of(fighter)))
    styles = [
        {
            "style": style,
            "family": (family := schema.families()[style.family]),
            "bonus": wording.sentence(wording.family_effect(family, 1)),
            "dans": [", ".join(map(wording.form_name, ids)) for ids in style.dans],
            "is_own": style.id not in schema.shipped_styles(),
            "students": [(fighter, student.dans[id]) for fighter, student in students if id in student.dans],
        }
        for id, style in styles_in(campaign.rulebook).items()
    ]
    adepts = [(fighter, student) for fighter, student in students if student.arts]
    return render(request, "modules/dojo/school.html", {"member": member, "styles": styles, "adepts": adepts})


def edit_style(request: HttpRequest, campaign_id: UUID, style_id: str | None = None) -> HttpResponse:
    """A new style may start as a copy of the one named in `?like=`."""
    member = on_or_404(gm_or_403(request, campaign_id), ID)
    rulebook = member.campaign.rulebook
    style = next((style for style in settings_in(rulebook).styles if style.id == style_id), None)
    if style_id and style is None:
        raise Http404
    model = styles_in(rulebook).get(request.GET.get("like", ""))
    form = StyleForm(posted(request), rulebook, style or (model and model.model_copy(update={"name": ""})))
    if form.is_valid():
        words = {name: form.cleaned_data[name] for name in ("name", "summary", "family")}
        with refusals_on(form):
            services.save_style(campaign=member.campaign, id=style_id, dans=form.dans, key=form.key, **words)
            messages.success(request, f"{words['name']} is open to students.")
            return redirect("dojo:school", campaign_id)
    return render(request, "modules/dojo/style.html", {"member": member, "form": form, "style": style})


@require_POST
@toasts_refusals
def delete_style(request: HttpRequest, campaign_id: UUID, style_id: str) -> HttpResponse:
    member = on_or_404(gm_or_403(request, campaign_id), ID)
    services.delete_style(campaign=member.campaign, id=style_id)
    messages.success(request, "That style is closed.")
    return redirect("dojo:school", campaign_id)
