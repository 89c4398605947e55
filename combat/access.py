"""Who may? Every view of one fight opens with one of these."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.access import gm_or_403, member_or_404
from campaigns.models import Member
from characters.services import ledger

from . import engine
from .models import Encounter, Seat
from .models.encounter import EncounterQuerySet


@dataclass
class Ringside:
    """One member at one fight. It holds secrets, so templates get a `screen.Picture` of it and never this."""

    member: Member
    encounter: Encounter

    @cached_property
    def seats(self) -> dict[str, Seat]:
        seats = self.encounter.seats.select_related("fighter__owner")
        return {seat.key: seat for seat in seats.defer("fighter__stored_build", "fighter__stored_rebuild")}

    @cached_property
    def viewer(self) -> engine.Viewer:
        me = self.member.user_id
        own = (key for key, seat in self.seats.items() if seat.player and seat.player.pk == me)
        directs = self.member.is_gm and not self.encounter.is_practice  # in practice the GM is one more player
        return engine.Viewer(gm=directs, fighters=frozenset(() if self.member.is_spectator else own))

    @cached_property
    def state(self) -> engine.State:
        """With the ledger's Destiny for the fighters that this member runs."""
        keys = {seat.fighter_id: key for key, seat in self.seats.items() if seat.fighter_id and self.viewer.plays(key)}
        held = {keys[pk]: balance.destiny for pk, balance in ledger.balances(keys).items()}
        return engine.with_destiny(self.encounter.state, held)

    @cached_property
    def view(self) -> engine.View:
        return engine.view(self.state, self.viewer)

    def fighter_or_404(self, key: str) -> engine.FighterView:
        """To a player, a hidden fighter does not exist."""
        if fighter := self.view.fighter(key):
            return fighter
        raise Http404


def _at(member: Member, fights: EncounterQuerySet, fight_id: UUID) -> Ringside:
    encounter = get_object_or_404(fights.begun(), pk=fight_id)
    encounter.campaign = member.campaign
    return Ringside(member, encounter)


def to_watch(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> Ringside:
    member = member_or_404(request, campaign_id)
    return _at(member, Encounter.with_practice.seen_by(member), fight_id)


def to_run(request: HttpRequest, campaign_id: UUID, fight_id: UUID, key: str) -> Ringside:
    """That fighter's player, or the GM."""
    ringside = to_watch(request, campaign_id, fight_id)
    fighter = ringside.fighter_or_404(key)
    if not ringside.viewer.plays(key):
        raise PermissionDenied(f"{fighter.name} is not your fighter.")
    return ringside


def to_direct(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> Ringside:
    member = gm_or_403(request, campaign_id)
    return _at(member, Encounter.objects.seen_by(member), fight_id)


def to_plan(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> tuple[Member, Encounter]:
    """The GM, at a fight that may not have begun."""
    member = gm_or_403(request, campaign_id)
    return member, get_object_or_404(Encounter.objects.seen_by(member), pk=fight_id)
