"""Bringing a fighter file into a campaign, as a new fighter or as a rebuild."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns.errors import Refused
from campaigns.idempotency import first_time
from campaigns.models import Campaign
from campaigns.services import add_homebrew, reveal_homebrew
from characters.models import Fighter
from characters.rules.files import FighterFile
from characters.rules.files.needs import refs_held
from thrash_site.accounts.models import User

from . import ledger
from .fighters import create_fighter, rebuild_as
from .locks import lock, save
from .vitals import set_vitals

IMPORTED_VALUES = ("health", "ki", "destiny")
MOST_IMPORTED = 9999


@transaction.atomic
def import_fighter(
    *,
    campaign: Campaign,
    file: FighterFile,
    owner: User | None,
    is_npc: bool,
    with_homebrew: bool,
    key: UUID,
    may_reveal: bool = False,
) -> Fighter:
    """Only the GM's import should bring its homebrew along or reveal any, since that changes the rules for everyone."""
    campaign = _bring_homebrew(campaign, file, is_npc=is_npc, add=with_homebrew, may_reveal=may_reveal)
    build = file.build.replace(options=())  # from here on the campaign's options apply
    started = timezone.now()
    fighter = create_fighter(campaign=campaign, build=build, owner=owner, is_npc=is_npc, key=key)
    if fighter.created >= started:  # and not the one that the same key made before
        _keep_current_values(fighter, file)
    return fighter


@transaction.atomic
def import_rebuild(*, fighter: Fighter, file: FighterFile, with_homebrew: bool, may_reveal: bool, key: UUID) -> None:
    if first_time(key):
        _bring_homebrew(fighter.campaign, file, is_npc=fighter.is_npc, add=with_homebrew, may_reveal=may_reveal)
        _keep_current_values(rebuild_as(fighter=fighter, build=file.build.replace(options=())), file)


def secrets_in(file: FighterFile, campaign: Campaign) -> set[str]:
    """The campaign's secret homebrew that players would come to know if this fighter were one of theirs."""
    house = campaign.house_rules
    held = refs_held(file.build, own_groove=campaign.options.own_groove) | file.homebrew.refs
    return set(house.secret) - set(house.revealing(held).secret)


def _bring_homebrew(campaign: Campaign, file: FighterFile, *, is_npc: bool, add: bool, may_reveal: bool) -> Campaign:
    if may_reveal and not is_npc and (refs := secrets_in(file, campaign)):
        campaign = reveal_homebrew(campaign=campaign, refs=refs)
    if add:
        house = file.homebrew.with_secrets(file.homebrew.refs if is_npc else ())
        campaign = add_homebrew(campaign=campaign, house=house)
    return campaign


def current_values(file: FighterFile, campaign: Campaign) -> dict[str, int]:
    """A pasted sheet's current Health, Ki and Destiny, to offer to the GM. Full Health or Ki is left out."""
    worth = {each.id: each.value for each in file.current if each.id == "destiny" or each.value != each.out_of}
    kept = (id for id in IMPORTED_VALUES if id in worth and not (id == "destiny" and campaign.options.pure_combat))
    return {id: min(max(worth[id], 0), MOST_IMPORTED) for id in kept}


def _keep_current_values(fighter: Fighter, file: FighterFile) -> None:
    values = current_values(file, fighter.campaign)
    if values or fighter.has_imported_values:
        fighter.imported_health, fighter.imported_ki, fighter.imported_destiny = map(values.get, IMPORTED_VALUES)
        save(fighter)


@transaction.atomic
def settle_imported_values(*, fighter: Fighter, take: Collection[str], destiny_seen: int | None, by: User) -> None:
    """Apply the values in `take` and discard the rest. `destiny_seen` is the balance on their screen."""
    fighter = lock(fighter)
    if not fighter.has_imported_values:
        raise Refused(f"The numbers on {fighter}'s imported sheet have been dealt with already.")
    if fighter.needs_approval:
        raise Refused(f"Approve {fighter} first.")
    health, ki, destiny = (getattr(fighter, f"imported_{id}") if id in take else None for id in IMPORTED_VALUES)
    if destiny is not None:
        _set_destiny(fighter, destiny, destiny_seen, by)
    fighter.imported_health = fighter.imported_ki = fighter.imported_destiny = None
    save(fighter)
    if (health, ki) != (None, None):
        health, ki = fighter.health if health is None else health, fighter.ki if ki is None else ki
        set_vitals(fighter=fighter, health=health, ki=ki)


def _set_destiny(fighter: Fighter, destiny: int, seen: int | None, by: User) -> None:
    """As with any number copied from paper, no cap cuts it."""
    if fighter.campaign.options.pure_combat:
        raise Refused(ledger.NO_DESTINY)
    held = ledger.balance(fighter).destiny
    if held != seen:
        raise Refused(f"{fighter}'s Destiny has changed to {held} since you looked. Have another look.")
    if destiny != held:
        source, reason = ledger.Source.PAPER, f"The imported sheet has {destiny} Destiny"
        ledger.record(fighter=fighter, source=source, reason=reason, by=by, destiny=destiny - held)
