"""Read-only queries about scenes."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import Q
from django.db.models.fields.json import KT

from campaigns.models import Campaign, Picture
from characters.models import Fighter
from combat.models import MatchFight
from combat.tournaments.board import Board, MatchCard
from thrash_site.hub.journal.models import NotePicture

from .models import Attachment, Scene


def party_of(campaign: Campaign) -> list[Fighter]:
    return list(campaign.fighters.in_play().filter(is_npc=False).order_by("name"))


def pictures_of(notes: Collection[UUID]) -> dict[UUID, Picture]:
    """By note, the first of its pictures that is not GM-only."""
    shared = NotePicture.objects.filter(note__in=notes, secret=False).select_related("picture")
    return {each.note_id: each.picture for each in shared.reverse()}


def match_of(attachment: Attachment, board: Board) -> MatchCard | None:
    """With no key, the next that can be fought: that of the scene's own fighter before any other."""
    if attachment.match:
        return board.cards.get(attachment.match)
    own = attachment.scene.spotlight_id

    def is_theirs(card: MatchCard) -> bool:
        return any(fighter.pk == own for line in card.lines if line.who for fighter in line.who.fighters)

    return max(board.up_next, key=is_theirs, default=None)


def scene_to_return_to(campaign_id: UUID, fight_id: UUID) -> Scene | None:
    """After a fight: one that was played in the session under way, or else an unplayed one that holds the fight."""
    rows = MatchFight.objects.filter(encounter=fight_id).order_by()
    is_its_match = Q(
        attachments__tournament__in=rows.values("tournament"),
        attachments__match__in=rows.values(key=KT("stored__match")),
    )
    unplayed = Q(played_in=None) & (Q(attachments__encounter=fight_id) | is_its_match)
    being_run = Q(played_in__isnull=False, played_in__finished=None)
    return Scene.objects.filter(being_run | unplayed, campaign_id=campaign_id).order_by("played_in").first()
