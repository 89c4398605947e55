"""What the GM sets up between fights."""

from typing import Any
from uuid import UUID, uuid5

from django.db import transaction

from campaigns.errors import Refused
from campaigns.models import Campaign
from characters.models import Fighter
from characters.services.locks import lock, save
from combat import engine
from combat.models import Encounter, RosterNpc
from combat.roster.services import change_npc, create_npc
from combat.services import FighterPick, prepare
from combat.services.npc_seats import NpcPick

from .rules import ID
from .rules.opposition import TOKEN_HEALTH, Tier, is_extra, ready_encounter, tiers
from .rules.sheet import PLUGIN

PARTY, FOES = 1, 2


@transaction.atomic
def give(*, fighter: Fighter, **gifts: Any) -> None:
    """Save a fighter's settings, in any rebuild too, or approving that would take them away."""
    fighter = lock(fighter)
    if fighter.is_rebuilding:
        fighter.set_draft(PLUGIN.with_data(fighter.draft, **gifts))
    fighter.set_build(PLUGIN.with_data(fighter.build, **gifts))
    save(fighter)


@transaction.atomic
def rank(*, entry: RosterNpc, tier: str | None, full_grit: int | None, grit_damage: int | None) -> None:
    latest = RosterNpc.objects.select_for_update().filter(pk=entry.pk).first()
    if latest is None:
        raise Refused(f"{entry} has been deleted.")
    npc, facts = latest.npc, {"tier": tier, "full_grit": full_grit, "grit_damage": grit_damage}
    changes: dict[str, Any] = {"modules": {**npc.modules, ID: {k: v for k, v in facts.items() if v is not None}}}
    if is_extra(tier):
        changes["health"] = TOKEN_HEALTH
    elif npc.health == TOKEN_HEALTH:
        changes["health"] = tiers()[tier].health if tier else None
    change_npc(entry=latest, npc=npc.model_copy(update=changes), notes=latest.notes, seen=latest.revision)


@transaction.atomic
def enlist(*, campaign: Campaign, tier: Tier, key: UUID, npc: engine.Npc | None = None) -> RosterNpc:
    return create_npc(RosterNpc(campaign=campaign, notes=tier.pitch, color=tier.color), npc or tier.npc(), key)


@transaction.atomic
def prepare_the_boss(*, campaign: Campaign, key: UUID) -> Encounter:
    """Prepare the ready encounter against all the players. A foe who is already on the roster is used as is."""
    ready, foes = ready_encounter(), []
    for foe in ready.foes:
        entry = campaign.npcs.filter(name=foe.name).first() or enlist(
            campaign=campaign, tier=tiers()[foe.tier], key=uuid5(key, foe.name), npc=foe.npc
        )
        foes.append(NpcPick(entry, FOES, foe.count))
    party = [FighterPick(fighter, PARTY) for fighter in campaign.fighters.in_play().filter(is_npc=False)]
    return prepare(campaign=campaign, picks=party, npcs=foes, name=ready.name, key=key)
