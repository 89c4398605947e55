"""Starting a practice fight, starting its rematch, and clearing old ones away."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from campaigns.errors import Refused
from campaigns.models import Member
from characters.models import Fighter
from characters.rules.ready import quick_starts
from combat import engine
from combat.engine.bots import Bot
from combat.floor.layout import Layout
from combat.models import Encounter, Practice, Seat
from combat.pace import at_campaign_pace
from combat.selectors import rematch_id
from combat.services import LockedFight, carry_over
from combat.services.bots import hand_over
from combat.services.locked import reraising_refusals
from thrash_site import live
from thrash_site.accounts.models import User

from . import lessons
from .partners import Double, double_of, double_of_start, fighters_at, partners_for

MOST_KEPT = 5  # for each host
KEPT_FOR = timedelta(days=7)
DOUBLE_TAP = timedelta(seconds=3)
HOST, GUEST = "p1", "p2"  # the fighters' keys
TEACHER = "teacher"


@dataclass(frozen=True)
class PracticeMatch:
    """What the host asks for. Whatever is left out is chosen for them."""

    fighter: UUID | None = None  # None borrows a quick start
    opponent: str = ""  # a partner's token; empty draws a quick start
    bot: Bot | None = None
    stage: str = ""
    guided: bool = False


@transaction.atomic
def start(*, member: Member, match: PracticeMatch, seed: str | None = None) -> Encounter:
    """The button on a sheet is in pushed HTML, so it has no key: the same match twice in a moment is one."""
    _lock_host(member.user_id)
    just_now = Practice.objects.filter(host=member.user, encounter__created__gt=timezone.now() - DOUBLE_TAP)
    for practice in just_now.filter(encounter__campaign=member.campaign, encounter__status=Encounter.Status.LIVE):
        made = _match_of(practice)
        if made == replace(match, opponent=match.opponent or made.opponent, bot=match.bot or made.bot):
            return practice.encounter
    encounter = _begin(member, match, uuid4(), seed)
    _clear_away(member.user)
    return encounter


@transaction.atomic
def rematch(*, encounter: Encounter) -> Encounter:
    """The same match with today's sheets and new dice, in place of this one."""
    practices = Practice.objects.filter(encounter=encounter)
    if host := practices.values_list("host", flat=True).first():
        _lock_host(host)
    if made := Encounter.with_practice.filter(pk=rematch_id(encounter.pk)).first():
        return made
    practice, member = practices.first(), encounter.campaign.members.filter(user=host).first()
    if not (practice and member and member.may_act):
        raise Refused("Whoever started this practice has left it.")
    again = _begin(member, _match_of(practice), rematch_id(encounter.pk), None)
    _remove([encounter.pk])
    return again


@transaction.atomic
def leave(*, encounter: Encounter) -> None:
    _remove([encounter.pk])


def stand_in(*, encounter: Encounter) -> None:
    """A bot plays for a challenged player who has not come. They can take over if they do."""
    hand_over(encounter=encounter, bots={GUEST: Bot()})


def _lock_host(user_id: int) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user_id)


def _match_of(practice: Practice) -> PracticeMatch:
    encounter = practice.encounter
    guest = encounter.seats.get(key=GUEST)
    bot = None if guest.sparrer_id else guest.bot
    return PracticeMatch(practice.fighter_id, practice.opponent, bot, encounter.layout.stage, practice.guided)


def _begin(member: Member, match: PracticeMatch, pk: UUID, seed: str | None) -> Encounter:
    campaign, fighters = member.campaign, fighters_at(member)
    rules, layout = engine.Rules.of(campaign.rulebook), Layout.of(match.stage)
    own = next((each for each in fighters if each.pk == match.fighter and each.is_run_by(member)), None)
    if match.fighter and not own:
        raise Refused("That fighter is not yours to spar with.", field="fighter")
    host = _host(member, own, guided=match.guided)
    if match.guided:
        token, (host, guest) = TEACHER, lessons.classroom(host, rules)
    else:
        token, guest = _guest(member, match, fighters, host)
    host.seat.sparrer = member.user
    if guest.seat.name == host.seat.name:
        guest.seat.name, guest.seat.color, guest.seat.accent = f"{host.seat.name} 2", host.seat.accent, host.seat.color

    encounter = Encounter(pk=pk, campaign=campaign, is_practice=True, stored_floor=layout.to_json())
    encounter.name = "First lesson" if match.guided else ""
    encounter.save()
    Practice.objects.create(encounter=encounter, host=member.user, fighter=own, opponent=token, guided=match.guided)
    entrants = _seat(encounter, (host, guest), layout, orders=not match.guided)
    if not match.guided:  # the lesson teaches initiative and ending a turn
        entrants = tuple(at_campaign_pace(entrant, campaign.options) for entrant in entrants)
    setup = engine.Setup(seed or secrets.token_hex(), rules, entrants, layout.floor, layout.props(campaign.rulebook))
    with reraising_refusals():
        state, events = engine.start(setup)
    fight = LockedFight(encounter, by=member.user)
    fight.encounter.begun = timezone.now()
    fight.append(state, events)
    return fight.encounter


def _host(member: Member, own: Fighter | None, *, guided: bool) -> Double:
    rulebook, level = member.campaign.rulebook, member.campaign.power_level
    double = double_of(own, own.draft) if own else None
    if double is None or (guided and not lessons.can_learn(double.entrant.sheet)):
        return double_of_start(quick_starts(rulebook)[0], rulebook, level)
    return _fit(double, "fighter")


def _guest(member: Member, match: PracticeMatch, fighters: list[Fighter], host: Double) -> tuple[str, Double]:
    partners = partners_for(member, fighters)
    strangers = [each for each in quick_starts(member.campaign.rulebook) if each.name != host.seat.name]
    token = match.opponent or f"start:{secrets.choice(strangers).id}"
    if token not in partners:
        raise Refused("That opponent is no longer here. Pick another.", field="opponent")
    guest = _fit(partners[token].double(host.entrant.sheet.power_level), "opponent")
    guest.seat.sparrer = partners[token].player
    guest.seat.bot = None if guest.seat.sparrer else match.bot or Bot()
    return token, guest


def _fit(double: Double, field: str) -> Double:
    if double.entrant.sheet.health.total < 1:
        raise Refused(f"{double.seat.name} has no Health yet. Give them some Stamina first.", field=field)
    return double


def _seat(encounter: Encounter, pair: Sequence[Double], layout: Layout, *, orders: bool) -> tuple[engine.Entrant, ...]:
    """People keep the standing orders of their last real fight. A practice does not change those."""
    seats = [double.seat for double in pair]
    for side, (key, seat) in enumerate(zip((HOST, GUEST), seats, strict=True), 1):
        seat.encounter, seat.key, seat.side = encounter, key, side
    Seat.objects.bulk_create(seats)
    lineup = layout.lineup(seats)
    usual = carry_over.last_orders([seat.double_of for seat in seats if orders and seat.double_of and seat.sparrer])
    return tuple(
        replace(
            double.entrant,
            key=seat.key,
            name=seat.name,
            side=str(seat.side),
            at=lineup.get(seat.key),
            orders=engine.NPC_ORDERS if seat.bot else usual.get(seat.double_of_id, engine.Orders()),
        )
        for double, seat in zip(pair, seats, strict=True)
    )


def _clear_away(host: User) -> None:
    """Anybody's that have gone stale, and the host's own beyond the limit: the finished first, then the oldest."""
    practices = Encounter.with_practice.filter(is_practice=True).values_list("pk", flat=True)
    own = practices.filter(practice__host=host).order_by("status", "-created")
    _remove([*own[MOST_KEPT:], *practices.filter(created__lt=timezone.now() - KEPT_FOR)])


def _remove(ids: Iterable[UUID]) -> None:
    """Under lock, so that no step can be added to a log that is going."""
    going = Encounter.with_practice.filter(is_practice=True, pk__in=ids).only("campaign_id")
    for encounter in going.select_for_update().order_by("pk"):
        live.publish(encounter.topic)
        live.publish(encounter.campaign.topic)
        encounter.delete()
