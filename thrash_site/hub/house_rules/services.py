"""Previewing and making changes to a campaign's rules.

A change is a function of the rules, applied to them as they stand under the lock. So two tabs that work on different
entries both succeed, and a tab that is behind on its own entry is told so.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256

from django.db import transaction
from pydantic import JsonValue

from campaigns import bin
from campaigns.errors import Refused
from campaigns.models import Campaign
from campaigns.rulebook import CatalogueError, HouseRules, Options, Rulebook
from campaigns.rulebook.alphabet import alphabetical
from campaigns.rulebook.differences import RuleChange, rule_changes
from campaigns.rulebook.pack import Pack
from campaigns.rulebook.schema import Maneuver
from campaigns.rulebook.wording import listed
from campaigns.services import lock_campaign, store_rules
from characters.models import Fighter
from characters.selectors.impact import FighterImpact, impacts_in
from characters.services.locks import lock_fighters

from .impact import unplayable, users_of


class OutOfDate(Refused):
    """What the GM was looking at has been changed since."""


@dataclass(frozen=True, slots=True)
class Amendment:
    rewrite: Callable[[Pack], Pack]
    about: tuple[str, str] | None = None  # one entry, or else all of the rules

    @classmethod
    def to_entry(cls, section: str, id: str, rewrite: Callable[[HouseRules], HouseRules]) -> "Amendment":
        return cls(lambda pack: pack.replace(house_rules=rewrite(pack.house_rules)), (section, id))


@dataclass(frozen=True, slots=True)
class Preview:
    rules: list[RuleChange]
    options: tuple[Options, Options]  # before and after
    fighters: list[FighterImpact]
    warnings: list[str]
    version: str
    after: Rulebook

    @property
    def is_empty(self) -> bool:
        return not self.rules and self.options[0] == self.options[1]


def pack_of(campaign: Campaign) -> Pack:
    return Pack(options=campaign.options, house_rules=campaign.house_rules)


def version_of(campaign: Campaign, about: tuple[str, str] | None) -> str:
    """A fingerprint of one entry, or of all the rules, for a form to carry."""
    state = campaign.house_rules.entries.get(about[0], {}).get(about[1]) if about else pack_of(campaign).model_dump()
    return sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()[:16]


def preview(*, campaign: Campaign, amendment: Amendment) -> Preview:
    fighters = list(campaign.fighters.all())
    before, after = campaign.gm_rulebook, _checked(campaign, amendment.rewrite(pack_of(campaign)), fighters)
    rules = list(rule_changes(before, after))
    written = (rule.entry for rule in rules if rule.what in ("added", "changed"))
    return Preview(
        rules=rules,
        warnings=[why for entry in written if isinstance(entry, Maneuver) and (why := unplayable(entry, after))],
        options=(before.options, after.options),
        fighters=impacts_in(campaign, before, after),
        version=version_of(campaign, amendment.about),
        after=after,
    )


@transaction.atomic
def amend(*, campaign: Campaign, amendment: Amendment, version: str) -> Campaign:
    """Make the change, if the GM has seen what it replaces. One that is already made succeeds, for a double tap."""
    campaign = lock_campaign(campaign)
    pack = amendment.rewrite(pack_of(campaign))
    if pack == pack_of(campaign):
        return campaign
    if version != version_of(campaign, amendment.about):
        raise OutOfDate("This was changed in another tab while you were looking. Check it again before you confirm.")
    fighters = lock_fighters(campaign.fighters.values_list("pk", flat=True))
    _checked(campaign, pack, sorted(fighters.values(), key=alphabetical))
    _bin_homebrew(campaign, pack)
    return store_rules(locked=campaign, house=pack.house_rules, options=pack.options)


def _checked(campaign: Campaign, pack: Pack, fighters: Sequence[Fighter]) -> Rulebook:
    if refusals := _still_needed(campaign, pack, fighters):
        raise Refused(" ".join(refusals) + " You can ban it instead.")
    try:
        after = pack.rulebook
    except CatalogueError as error:
        raise Refused(f"These rules do not fit together: {error}.") from None
    groove = after.grooves[pack.options.groove]
    if f"grooves/{groove.id}" in after.banned:
        raise Refused(f"{groove.name} is the campaign's groove, so it cannot be banned. Pick another in Settings.")
    _check_nobody_knows(campaign, after, fighters)
    return after


def _check_nobody_knows(campaign: Campaign, after: Rulebook, fighters: Sequence[Fighter]) -> None:
    """What is on a player's sheet, or is everyone's groove, cannot become a secret."""
    if f"grooves/{after.options.groove}" in after.secret:
        raise Refused(f"{after.grooves[after.options.groove].name} is the campaign's groove, so it cannot be secret.")
    hidden = after.secret & campaign.house_rules.public().refs
    party = [fighter for fighter in fighters if hidden and not fighter.is_npc]
    for ref in sorted(hidden):
        if holders := [fighter.name for fighter in party if ref in fighter.refs_held]:
            raise Refused(f"{after.name_of(ref)} cannot be secret: it is on the sheet of {listed(holders)}.")


def homebrew_in_use(campaign: Campaign, *, groove: str) -> HouseRules:
    """What a fighter holds or the campaign has as its groove, and the homebrew that those mention."""
    held = (ref for fighter in campaign.fighters.all() for ref in fighter.refs_held)
    homebrew = campaign.house_rules.homebrew()
    return homebrew.only({*held, f"grooves/{groove}"} & homebrew.refs)


def with_our_secrets(pack: Pack, ours: Pack) -> Pack:
    """A pack neither reveals nor hides what the campaign already has."""
    theirs = set(pack.house_rules.secret) - ours.house_rules.refs
    return pack.replace(house_rules=pack.house_rules.with_secrets({*theirs, *ours.house_rules.secret}))


def _going(campaign: Campaign, pack: Pack) -> dict[str, dict[str, dict[str, JsonValue]]]:
    """The campaign's homebrew that the pack lacks."""
    kept = pack.house_rules.entries
    return {
        section: {id: data for id, data in entries.items() if id not in kept.get(section, ())}
        for section, entries in campaign.house_rules.homebrew().entries.items()
    }


def _bin_homebrew(campaign: Campaign, pack: Pack) -> None:
    """With the homebrew that it mentions, so that it loads whatever else is deleted later."""
    if deleted := [(section, id) for section, entries in _going(campaign, pack).items() for id in entries]:
        homebrew = campaign.house_rules.only(f"{section}/{id}" for section, id in deleted).homebrew()
        title = listed([campaign.gm_rulebook.whole(section)[id].name for section, id in deleted])
        bin.keep(campaign=campaign, kind="Homebrew", title=title, homebrew=homebrew.model_dump(), deleted=deleted)


def _still_needed(campaign: Campaign, pack: Pack, fighters: Sequence[Fighter]) -> list[str]:
    now, going = campaign.house_rules, _going(campaign, pack)
    if not any(going.values()):
        return []
    # The new rules with the vanishing entries put back can be loaded, and so asked what still mentions them.
    try:
        rulebook = (HouseRules(entries=going) | pack.house_rules).apply(pack.options)
    except CatalogueError:
        rulebook = now.apply(pack.options)
    leaving = {f"{section}/{id}" for section, entries in going.items() for id in entries}
    return [
        f"{rulebook.section(section)[id].name} cannot go: it is used by {listed(users)}."
        for (section, id), users in users_of(leaving, fighters, rulebook).items()
    ]
