"""Who may? Every view of one fight opens with one of these."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.access import gm_or_403, member_or_404
from campaigns.models import Campaign, Member
from characters.services import ledger
from thrash_site import live
from thrash_site.compiled import compiled

from . import engine
from .models import Encounter, Seat
from .models.encounter import EncounterQuerySet
from .services.locked import LockedFight

T = TypeVar("T")
SEAT_FIELDS = (
    *(field.name for field in Seat._meta.concrete_fields),
    *("fighter__campaign_id", "fighter__portrait_version", "fighter__owner__username"),
)


@dataclass
class Ringside:
    """One member at one fight. It holds secrets, so templates get a `screen.Picture` of it and never this."""

    member: Member
    encounter: Encounter

    def shared(self, what: Hashable, make: Callable[[], T]) -> T:
        """Something that is the same for everyone at this moment of the fight, made once for all their streams."""
        return live.shared((what, self.encounter.pk, self.encounter.version), make)

    def kept(self, what: Hashable, make: Callable[[], T]) -> T:
        """The same, and from one step to the next, for what never changes without publishing the campaign's topic."""
        return live.shared((what, self.encounter.pk), make, until=self.member.campaign.topic)

    def afresh(self) -> "Ringside":
        """As things stand now, for a stream."""
        fight_id, campaign_id = self.encounter.pk, self.encounter.campaign_id
        encounter = live.shared(("encounter", fight_id), lambda: _only(_fights(fight_id)))
        members = self.kept("members", lambda: _members_of(get_object_or_404(Campaign, pk=campaign_id)))
        if member := members.get(self.member.pk):
            if member.role != self.member.role:
                _require_in_sight(member, encounter)
            encounter.campaign = member.campaign
            again = Ringside(member, encounter)
            again.members = list(members.values())
            return again
        raise Http404

    @cached_property
    def members(self) -> list[Member]:
        return list(_members_of(self.member.campaign).values())

    @cached_property
    def seats(self) -> dict[str, Seat]:
        def read() -> dict[str, Seat]:
            seats = Seat.objects.filter(encounter=self.encounter.pk).select_related("fighter__owner")
            return {seat.key: seat for seat in seats.only(*SEAT_FIELDS)}

        return self.kept(("seats", self.encounter.setup_stamp), read)

    @cached_property
    def viewer(self) -> engine.Viewer:
        me = self.member.user_id
        own = (key for key, seat in self.seats.items() if seat.player_id == me)
        directs = self.member.is_gm and not self.encounter.is_practice  # in practice the GM is one more player
        return engine.Viewer(gm=directs, fighters=frozenset(() if self.member.is_spectator else own))

    @cached_property
    def state(self) -> engine.State:
        """With the ledger's Destiny."""

        def read() -> engine.State:
            state = self.encounter.state
            keys = {seat.fighter_id: key for key, seat in self.seats.items() if seat.fighter_id}
            balances = self.kept(("balances", *keys), lambda: ledger.balances(keys))
            held = {keys[pk]: balance.destiny for pk, balance in balances.items()}
            return engine.with_destiny(state, {key: held[key] for key in held.keys() & state.fighters.keys()})

        return self.shared("state", read)

    @cached_property
    def view(self) -> engine.View:
        return engine.view(self.state, self.viewer, self.shared("fighters", dict))

    def fighter_or_404(self, key: str) -> engine.FighterView:
        """To a player, a hidden fighter does not exist."""
        if fighter := self.view.fighter(key):
            return fighter
        raise Http404


def _members_of(campaign: Campaign) -> dict[int, Member]:
    return {member.pk: member for member in campaign.members.select_related("user").order_by("user__username")}


@compiled
def _fights(fight_id: Any) -> EncounterQuerySet:
    return Encounter.with_practice.filter(pk=fight_id).defer("stored_setup")


@compiled
def _fights_to_act_in(campaign_id: Any, user_id: Any, fight_id: Any) -> EncounterQuerySet:
    fights = Encounter.with_practice.open_to(campaign_id, user_id).begun()
    return fights.filter(pk=fight_id).select_for_update(no_key=True)


def _only(found: list[Encounter]) -> Encounter:
    if not found:
        raise Http404
    return found[0]


def _require_in_sight(member: Member, encounter: Encounter) -> None:
    """For a fight that was looked up without regard to their role. Only a practice depends on it."""
    if encounter.is_practice and not Encounter.with_practice.seen_by(member).filter(pk=encounter.pk).exists():
        raise Http404


def _at(member: Member, fights: EncounterQuerySet, fight_id: UUID) -> Ringside:
    encounter = get_object_or_404(fights.begun(), pk=fight_id)
    encounter.campaign = member.campaign
    return Ringside(member, encounter)


def to_watch(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> Ringside:
    member = member_or_404(request, campaign_id)
    return _at(member, Encounter.with_practice.seen_by(member), fight_id)


def _running(ringside: Ringside, key: str) -> Ringside:
    fighter = ringside.fighter_or_404(key)
    if not ringside.viewer.plays(key):
        raise PermissionDenied(f"{fighter.name} is not your fighter.")
    return ringside


def to_run(request: HttpRequest, campaign_id: UUID, fight_id: UUID, key: str) -> Ringside:
    """That fighter's player, or the GM."""
    return _running(to_watch(request, campaign_id, fight_id), key)


def to_act(request: HttpRequest, campaign_id: UUID, fight_id: UUID, key: str) -> tuple[Ringside, LockedFight]:
    """`to_run` inside a transaction, under the fight's locks, so that a tap reads the fight only once."""
    member = member_or_404(request, campaign_id)
    encounter = _only(_fights_to_act_in(member.campaign_id, member.user_id, fight_id))
    _require_in_sight(member, encounter)
    encounter.campaign = member.campaign
    ringside, fight = Ringside(member, encounter), LockedFight(encounter, by=member.user, locked=True)
    ringside.seats = {seat.key: seat for seat in fight.seats}
    return _running(ringside, key), fight


def to_direct(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> Ringside:
    member = gm_or_403(request, campaign_id)
    return _at(member, Encounter.objects.seen_by(member), fight_id)


def to_plan(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> tuple[Member, Encounter]:
    """The GM, at a fight that may not have begun."""
    member = gm_or_403(request, campaign_id)
    return member, get_object_or_404(Encounter.objects.seen_by(member), pk=fight_id)
