"""The page on which the GM switches modules on and off. A change that would alter a sheet is shown first."""

import json
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.access import gm_or_403
from campaigns.errors import Refused, refusals_on, toasts_refusals
from campaigns.models import Campaign
from campaigns.rulebook.modules import modules

from .forms import ModuleSettingsForm
from .services import change_module, impacts_of

SWITCHED = {
    "on": "{} is on, from the next fight.",
    "off": "{} is off. Everything in it is kept for when you want it back.",
}


@toasts_refusals
def switches(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    campaign, options = member.campaign, member.campaign.options
    forms = {id: ModuleSettingsForm(None, modules()[id], options) for id in options.modules}
    context: dict[str, Any] = {"member": member}
    if request.method == "POST":
        module, do = modules().get(request.POST.get("module", "")), request.POST.get("do")
        if module is None or not (do in SWITCHED or module.id in forms):
            raise Refused("That module is off, or is not there. Reload the page and try again.")
        here = f"{reverse('modules:switches', args=[campaign_id])}#{module.id}"
        if do in SWITCHED:
            if not (preview := _preview(request, campaign, module.id, on=do == "on")):
                change_module(campaign=campaign, module=module.id, on=do == "on")
                messages.success(request, SWITCHED[do].format(module.name))
                return redirect(here)
            context["switching"] = {"module": module, "do": do, **preview}
        else:
            form = forms[module.id] = ModuleSettingsForm(request.POST, module, options)
            if form.is_valid():
                with refusals_on(form):
                    if not (preview := _preview(request, campaign, module.id, settings=form.changes)):
                        change_module(campaign=campaign, module=module.id, settings=form.changes)
                        messages.success(request, f"{module.name}: settings saved.")
                        return redirect(here)
                    context["saving"] = {"module": module, **preview}
    rows = [(each, forms.get(id), next(iter(each.catalogue.get("topics", ())), "")) for id, each in modules().items()]
    return render(request, "modules/switches.html", context | {"rows": rows})


def _preview(request: HttpRequest, campaign: Campaign, module: str, **change: Any) -> dict[str, Any] | None:
    """None if no sheet would change, or if the GM has been shown this very change."""
    shown = json.dumps(change, sort_keys=True)
    if request.POST.get("shown") == shown:
        return None
    impacts = impacts_of(campaign=campaign, module=module, **change)
    return {"fighters": impacts, "shown": shown} if impacts else None
