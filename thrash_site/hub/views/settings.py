"""A campaign's settings. A change that would alter anyone's sheet is shown before it is saved."""

import json
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import services
from campaigns.access import gm_or_403
from campaigns.errors import refusals_on
from campaigns.forms import SettingsForm
from campaigns.models import Campaign
from characters.selectors.impact import impacts_in
from thrash_site.forms import posted
from thrash_site.hub.house_rules.views.confirm import option_changes


def _preview(campaign: Campaign, changes: dict[str, Any], sessions_played: int | None) -> dict[str, Any] | None:
    """None if no fighter would notice."""
    options = campaign.options.model_copy(update=changes)
    level = options.power_level(campaign.sessions_played if sessions_played is None else sessions_played)
    before = campaign.gm_rulebook
    after = campaign.house_rules.apply(options.model_copy(update={"pinned_level": level}))
    if fighters := impacts_in(campaign, before, after):
        return {"fighters": fighters, "options": list(option_changes(campaign.options, options)), "level": level}
    return None


def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = gm_or_403(request, campaign_id)
    campaign = member.campaign
    form = SettingsForm(posted(request), campaign=campaign)
    context: dict[str, Any] = {"member": member, "form": form}
    if form.is_valid():
        changes = form.changes
        # The GM may go on editing under a preview, so their yes counts only for the changes that it showed.
        shown = sha256(json.dumps(changes, sort_keys=True).encode()).hexdigest()[:16]
        name, language, sessions_played = (changes.pop(key, None) for key in ("name", "language", "sessions_played"))
        if request.POST.get("shown") != shown and (preview := _preview(campaign, changes, sessions_played)):
            return render(request, "hub/settings.html", context | {"preview": preview, "shown": shown})
        with refusals_on(form):
            services.change_settings(
                campaign=campaign, name=name, language=language, sessions_played=sessions_played, options=changes
            )
            messages.success(request, "Settings saved.")
            return redirect("hub:settings", campaign_id)
    return render(request, "hub/settings.html", context)
