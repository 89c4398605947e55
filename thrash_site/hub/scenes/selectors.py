"""Read-only queries about scenes."""

from collections.abc import Collection
from uuid import UUID

from campaigns.models import Campaign, Picture
from characters.models import Fighter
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


def is_being_run(campaign_id: UUID) -> bool:
    """Whether a scene has been played in a session that has not ended."""
    return Scene.objects.filter(campaign_id=campaign_id, played_in__isnull=False, played_in__finished=None).exists()
