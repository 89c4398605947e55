"""The to-do list on a campaign's home page: what is waiting for this member."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse

from campaigns.models import Member
from characters.models import Fighter, LedgerEntry
from characters.rules.prices import currency
from characters.story.selectors import waiting_for
from combat.models import Encounter, Tournament
from combat.tournaments.board import Board
from combat.tournaments.selectors import orders_wanted
from thrash_site.hub.scenes.models import Attachment
from thrash_site.hub.sessions.record import unreversed_rows
from thrash_site.hub.sessions.services.tallies import missed_awards


@dataclass(frozen=True, slots=True)
class Todo:
    text: str
    button: str
    url: str


def todos_for(member: Member, fighters: list[Fighter], fights: list[Encounter]) -> list[Todo]:
    """Questions that hold somebody up come first."""
    if not member.may_act:
        return []
    return [
        *(Todo(question.text, question.button, question.url) for question in waiting_for(member)),
        *(_gm_todos(member, fighters, fights) if member.is_gm else ()),
        *_player_todos(member, fighters),
    ]


def orders_to_choose(member: Member, tournaments: list[Tournament]) -> Iterator[Todo]:
    """In each tournament, the next match for which a player's team has no order."""
    for tournament in tournaments:
        if tournament.team_match and not member.is_gm:
            for card in orders_wanted(member, Board(tournament))[:1]:
                yield Todo(f"{tournament}: {card.billing}. Who goes first?", "Choose", f"{card.url}#orders")


def _late_joiners(gm: Member, fighters: list[Fighter]) -> Iterator[Todo]:
    """Only until their first session ends, since a catch-up is the GM's to withhold."""
    campaign = gm.campaign
    debuts = unreversed_rows(campaign, LedgerEntry.Source.START).filter(session=campaign.next_session)
    if campaign.sessions_played and (new := set(debuts.values_list("fighter", flat=True))):
        missed = missed_awards(campaign)
        for fighter in fighters:
            if fighter.pk in new and missed[fighter.pk]:
                text = f"{fighter} joined late and missed {missed[fighter.pk]} Destiny."
                yield Todo(text, "Catch up", _url("hub:catch_up", gm))


def _url(name: str, member: Member, *more: object) -> str:
    return reverse(name, args=[member.campaign_id, *more])


def _imported(fighters: list[Fighter]) -> list[Fighter]:
    """Those whose player is only a name from an imported campaign."""
    return [fighter for fighter in fighters if fighter.owner and not fighter.owner.is_active]


def _gm_todos(gm: Member, fighters: list[Fighter], fights: list[Encounter]) -> Iterator[Todo]:
    for fighter in fighters:
        if fighter.submitted:
            yield Todo(f"{fighter} is waiting for your verdict.", "Look", fighter.get_absolute_url())
    if waiting := len(_imported(fighters)):
        text = f"{waiting} imported {'fighter has' if waiting == 1 else 'fighters have'} no player here yet."
        yield Todo(text, "Hand out", _url("hub:arrivals", gm))
    yield from _late_joiners(gm, fighters)
    if gm.campaign.members.count() == 1:
        yield Todo("You have the table to yourself.", "Invite players", _url("campaigns:members", gm))
    if not fighters and not gm.campaign.sessions_played:
        yield Todo("Has this campaign been running on paper?", "Carry on", _url("hub:carry_on", gm))
    prepared = [fight for fight in fights if fight.is_prepared]
    in_a_scene = set(Attachment.objects.filter(encounter__in=prepared).values_list("encounter", flat=True))
    for fight in prepared:
        if fight.pk not in in_a_scene:  # the run sheet has those, each in its turn
            yield Todo(f"{fight} is ready to begin.", "Open", fight.get_absolute_url())
    if not fights and any(fighter.approved for fighter in fighters):
        yield Todo("Nobody has thrown a punch yet.", "Start a fight", _url("combat:fights", gm))


def _player_todos(member: Member, fighters: list[Fighter]) -> Iterator[Todo]:
    mine = [fighter for fighter in fighters if fighter.owner_id == member.user_id]
    if not mine and not member.is_gm:
        if _imported(fighters):
            text = "Did you play here before the move? The GM can hand you your fighter."
            yield Todo(text, "See them", _url("characters:roster", member))
            yield Todo("Are you new to this campaign?", "Make a fighter", _url("characters:new", member))
        else:
            yield Todo("You have no fighter yet.", "Make one", _url("characters:new", member))
        if any(fighter.is_unclaimed for fighter in fighters):
            yield Todo("The GM has fighters ready to claim.", "See them", _url("characters:roster", member))
    for fighter in mine:
        if fighter.needs_approval and not fighter.submitted:
            news = "was sent back with a comment" if fighter.gm_comment else "has not been sent to the GM yet"
            yield Todo(f"{fighter} {news}.", "Carry on", fighter.get_absolute_url())
        elif fighter.is_locked and (fighter.advances or fighter.destiny >= currency(fighter.rulebook).destiny):
            yield Todo(f"{fighter} can afford to train.", "Advance", _url("characters:advances", member, fighter.pk))
