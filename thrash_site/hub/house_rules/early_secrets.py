"""Rules stored by release 0.1.0 do not say which homebrew is secret. What only NPCs hold is taken to be."""

from collections.abc import Iterable
from typing import Any

from campaigns.rulebook import HouseRules
from characters.rules import Build
from characters.rules.files.needs import refs_held


def mark_secrets(campaign: Any) -> None:
    """A migration calls this with its own model of a campaign, so it reads nothing but columns of that release."""
    stored, options = campaign.stored_house_rules, campaign.stored_options
    house = HouseRules.model_validate(stored)
    if "secret" in stored or not house.homebrew().entries:
        return

    def held(builds: Iterable[Any]) -> set[str]:
        own_groove = options.get("own_groove", False)
        return {ref for each in builds if each for ref in refs_held(Build.model_validate(each), own_groove=own_groove)}

    npcs, party = campaign.fighters.filter(is_npc=True), campaign.fighters.filter(is_npc=False)
    binned = campaign.binned.filter(kind="NPC").values_list("stored", flat=True)
    in_the_bin = (row["stored_build"] for item in binned for row in item["rows"].get("characters.fighter", ()))
    of_npcs = held([*npcs.values_list("stored_build", flat=True), *in_the_bin]) & house.homebrew().refs
    of_npcs = house.only(of_npcs).homebrew().refs
    known = held(build for builds in party.values_list("stored_build", "stored_rebuild") for build in builds)
    known |= {f"traits/{kind}" for kind in party.values_list("hooks__kind", flat=True)}
    known |= {f"grooves/{options.get('groove')}", *(house.refs - of_npcs)}
    for wish in filter(None, party.values_list("wishes__stored__purchase", flat=True)):
        known |= {ref for ref in of_npcs if ref.partition("/")[2] in wish.values()}
    if secret := sorted(of_npcs - house.only(known).refs):
        campaign.stored_house_rules = stored | {"secret": secret}
        campaign.save(update_fields=["stored_house_rules"])
