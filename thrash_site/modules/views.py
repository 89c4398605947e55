"""The page on which the GM switches modules on and off."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.access import gm_or_403
from campaigns.errors import Refused, refusals_on, toasts_refusals
from campaigns.rulebook.modules import modules

from .forms import SettingsForm
from .services import change_module

SWITCHED = {
    "on": "{} is on, from the next fight.",
    "off": "{} is off. Everything in it is kept for when you want it back.",
}


@toasts_refusals
def switches(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    campaign, options = member.campaign, member.campaign.options
    forms = {id: SettingsForm(None, modules()[id], options) for id in options.modules}
    if request.method == "POST":
        module, do = modules().get(request.POST.get("module", "")), request.POST.get("do")
        if module is None or not (do in SWITCHED or module.id in forms):
            raise Refused("That module is off, or is not there. Reload the page and try again.")
        here = f"{reverse('modules:switches', args=[campaign_id])}#{module.id}"
        if do in SWITCHED:
            change_module(campaign=campaign, module=module.id, on=do == "on")
            messages.success(request, SWITCHED[do].format(module.name))
            return redirect(here)
        form = forms[module.id] = SettingsForm(request.POST, module, options)
        if form.is_valid():
            with refusals_on(form):
                change_module(campaign=campaign, module=module.id, settings=form.changes)
                messages.success(request, f"{module.name}: settings saved.")
                return redirect(here)
    rows = [(each, forms.get(id), next(iter(each.catalogue.get("topics", ())), "")) for id, each in modules().items()]
    return render(request, "modules/switches.html", {"member": member, "rows": rows})
