"""Whom a member may spar with. Each is named by a token, such as "start:zoner" or "player:<a fighter's id>"."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from campaigns.models import Member
from campaigns.rulebook import Rulebook
from characters.models import Fighter
from characters.rules import Build, make_sheet
from characters.rules.looks import as_chosen, look_of
from characters.rules.ready import quick_start, quick_starts
from characters.rules.ready.quick_starts import QuickStart
from combat import engine
from combat.models import RosterNpc, Seat
from thrash_site.accounts.models import User


@dataclass(frozen=True)
class Double:
    """A copy of a fighter for a practice fight: at full Health, and tied to no stored sheet."""

    entrant: engine.Entrant
    seat: Seat  # unsaved, with their look


@dataclass(frozen=True)
class Partner:
    token: str
    group: str
    label: str
    double: Callable[[int], Double]  # at the challenger's power level, where that is up to us
    player: User | None = None  # who plays them, if no bot does


def double_of_build(build: Build, rulebook: Rulebook, *, destiny: int = 0, of: Fighter | None = None) -> Double:
    profile, name = build.profile, (build.name or "Nameless")[:90]
    seat = Seat(name=name, color=profile.color, accent=profile.accent, win_quote=profile.win_quote, double_of=of)
    seat.stored_look = as_chosen(look_of(build, rulebook))
    return Double(engine.Entrant("double", make_sheet(build, rulebook), destiny=destiny), seat)


def double_of(fighter: Fighter, build: Build) -> Double:
    """The double gets the fighter's Destiny (from `with_balances`), but spending it reaches no ledger."""
    return double_of_build(build, fighter.rulebook, destiny=fighter.destiny, of=fighter)


def _as_in_play(fighter: Fighter, level: int) -> Double:
    """So a player can try their rebuild against the fighter that it would replace."""
    return double_of(fighter, fighter.build)


def double_of_start(start: QuickStart, rulebook: Rulebook, level: int) -> Double:
    return double_of_build(quick_start(start.id, rulebook, level), rulebook)


def _double_of_npc(entry: RosterNpc, rulebook: Rulebook, level: int) -> Double:
    seat = Seat(name=entry.name[:90], color=entry.color, accent=entry.accent, stored_look=as_chosen(entry.look))
    return Double(entry.npc.entrant("double", engine.Rules.of(rulebook)), seat)


def fighters_at(member: Member) -> list[Fighter]:
    return Fighter.objects.filter(retired=None).listed_for(member)


def partners_for(member: Member, fighters: list[Fighter]) -> dict[str, Partner]:
    """`fighters` are `fighters_at(member)`, so a player is offered no NPC."""
    return {partner.token: partner for partner in _partners(member, fighters)}


def _partners(member: Member, fighters: list[Fighter]) -> Iterator[Partner]:
    rulebook = member.campaign.rulebook
    for start in quick_starts(rulebook):
        double = partial(double_of_start, start, rulebook)
        yield Partner(f"start:{start.id}", "Quick starts", f"{start.archetype}: {start.name}", double)
    for fighter in fighters:
        group = "Your NPCs" if fighter.is_npc else "A bot plays someone at this table"
        yield Partner(f"fighter:{fighter.pk}", group, fighter.name, partial(_as_in_play, fighter))
    for entry in member.campaign.npcs.all() if member.is_gm else ():
        yield Partner(f"npc:{entry.pk}", "Your NPCs", entry.name, partial(_double_of_npc, entry, rulebook))
    rivals = {each.user_id for each in member.campaign.members.select_related("campaign") if each.may_act}
    for fighter in fighters:
        if fighter.owner and fighter.owner_id in rivals - {member.user_id}:
            label = f"{fighter.owner.username}, as {fighter.name}"
            yield Partner(f"player:{fighter.pk}", "Another player", label, partial(_as_in_play, fighter), fighter.owner)
