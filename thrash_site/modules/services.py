from collections.abc import Mapping
from typing import Any

from django.db import transaction
from pydantic import ValidationError

from campaigns.errors import Refused
from campaigns.models import Campaign
from campaigns.rulebook import Options
from campaigns.rulebook.modules import modules
from campaigns.services import change_settings, lock_campaign
from characters.selectors.impact import FighterImpact, impacts_in


@transaction.atomic
def change_module(
    *, campaign: Campaign, module: str, on: bool | None = None, settings: Mapping[str, Any] | None = None
) -> Campaign:
    """Change what is given, and keep the module's other settings, and the other modules, as they are now."""
    options = _changed(lock_campaign(campaign).options, module, on, settings)
    return change_settings(campaign=campaign, options=options.model_dump(include={"modules", "module_settings"}))


def impacts_of(
    *, campaign: Campaign, module: str, on: bool | None = None, settings: Mapping[str, Any] | None = None
) -> list[FighterImpact]:
    """What `change_module` would do to the campaign's sheets."""
    before, after = campaign.options, _changed(campaign.options, module, on, settings)
    return impacts_in(campaign, campaign.house_rules.apply(before), campaign.house_rules.apply(after))


def _changed(options: Options, module: str, on: bool | None, settings: Mapping[str, Any] | None) -> Options:
    others = [id for id in options.modules if id != module]
    own = {**options.module_settings.get(module, {}), **(settings or {})}
    changes = {
        "modules": options.modules if on is None else [*others, module] if on else others,
        "module_settings": {id: each for id, each in {**options.module_settings, module: own}.items() if each},
    }
    try:
        return Options.model_validate(dict(options) | changes)
    except ValidationError as error:
        cause = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise Refused(f"{modules()[module].name} cannot use these settings ({cause}).") from None
