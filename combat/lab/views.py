from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from campaigns.access import gm_or_403, member_or_404, open_to_onlookers
from campaigns.errors import Refused, refusals_on, toasts_refusals
from campaigns.models import Member
from characters import access
from characters.rules import orders
from characters.rules.commands import NotPossible
from characters.shop.forms import order_from
from combat.models import Encounter, LabRun
from thrash_site import jobs, live
from thrash_site.htmx import HtmxRequest

from . import questions, services
from .forms import EncounterForm, GridForm
from .plans import LabFindings
from .reports import report_of


def _index(request: HttpRequest, member: Member, **forms: EncounterForm | GridForm) -> HttpResponse:
    context: dict[str, Any] = {"member": member, "runs": LabRun.objects.seen_by(member).defer("stored_findings")}
    if member.is_gm:
        context["encounter"] = forms.get("encounter") or EncounterForm(None, member)
        context["encounter"].initial["encounter"] = request.GET.get("fight")
        context["grid"] = forms.get("grid") or GridForm(None, member, request.GET.get("with", ""))
    status = HTTPStatus.UNPROCESSABLE_ENTITY if forms else HTTPStatus.OK
    return render(request, "combat/lab/bench.html", context, status=status)


def index(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _index(request, member_or_404(request, campaign_id))


@require_POST
def ask(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    form = GridForm(request.POST, member) if kind == "grid" else EncounterForm(request.POST, member)
    if form.is_valid():
        with refusals_on(form):
            title, plan = form.ask()
            return redirect(services.queue(member=member, title=title, plan=plan))
    return _index(request, member, **{kind: form})


@require_POST
@toasts_refusals
def try_advance(request: HttpRequest, campaign_id: UUID, fighter_id: UUID) -> HttpResponse:
    """The shop's order form is sent here as it stands."""
    member, fighter = access.to_run(request, campaign_id, fighter_id)
    try:
        quote = orders.quote(order_from(request.POST), fighter.build, fighter.rulebook)
    except NotPossible as error:
        raise Refused(str(error)) from None
    plan = questions.advance(fighter, quote.after)
    return redirect(services.queue(member=member, title=f"{fighter}: {quote.label}", plan=plan))


def _context(request: HttpRequest, campaign_id: UUID, run_id: UUID) -> dict[str, Any]:
    member = member_or_404(request, campaign_id)
    run = get_object_or_404(LabRun.objects.seen_by(member), pk=run_id)
    findings = LabFindings.model_validate(run.stored_findings) if run.stored_findings else None
    tried = findings and findings.question.fight
    fight = Encounter.objects.listed_for(member).filter(pk=tried).first() if tried else None
    return {"member": member, "run": run, "report": report_of(findings) if findings else None, "fight": fight}


def run(request: HttpRequest, campaign_id: UUID, run_id: UUID) -> HttpResponse:
    context = _context(request, campaign_id, run_id)
    context["no_worker"] = not context["run"].finished and jobs.lacks_worker(context["run"].created)
    return render(request, "combat/lab/run.html", context)


def stream(request: HttpRequest, campaign_id: UUID, run_id: UUID) -> HttpResponseBase:
    member = member_or_404(request, campaign_id)
    first = get_object_or_404(LabRun.objects.seen_by(member).defer("stored_findings"), pk=run_id)

    def update(after: int) -> live.Update:
        return live.Update({"run": render_to_string("combat/lab/run.html#run", _context(request, campaign_id, run_id))})

    return live.stream(request, topics=[first.topic, member.campaign.topic], audience=member.pk, render=update)


@open_to_onlookers
@require_POST
def cancel(request: HtmxRequest, campaign_id: UUID, run_id: UUID) -> HttpResponse:
    run = get_object_or_404(LabRun.objects.seen_by(member_or_404(request, campaign_id)), pk=run_id)
    services.cancel(run=run)
    return HttpResponse(status=HTTPStatus.NO_CONTENT) if request.htmx else redirect(run)
