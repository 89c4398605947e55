"""Bringing a fighter file into a campaign."""

from uuid import UUID

from django.db import transaction

from campaigns.models import Campaign
from campaigns.services import add_homebrew
from characters.models import Fighter
from characters.rules.files import FighterFile
from thrash_site.accounts.models import User

from .fighters import create_fighter


@transaction.atomic
def import_fighter(
    *, campaign: Campaign, file: FighterFile, owner: User | None, is_npc: bool, with_homebrew: bool, key: UUID
) -> Fighter:
    """Only the GM's import should bring its homebrew along, since that changes the rules for everyone."""
    if with_homebrew:
        campaign = add_homebrew(campaign=campaign, house=file.homebrew)
    build = file.build.but(options=())  # from here on the campaign's options apply
    return create_fighter(campaign=campaign, build=build, owner=owner, is_npc=is_npc, key=key)
