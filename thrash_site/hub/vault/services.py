"""Queueing the import of a vault."""

from dataclasses import asdict
from hashlib import file_digest
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from campaigns.errors import Refused
from campaigns.models import Member
from campaigns.services import lock_campaign
from thrash_site.hub.transfer.models import Transfer
from thrash_site.hub.transfer.services import require_turn

from .files import Vault
from .importing import Choices
from .tasks import import_notes


def queue_import(*, gm: Member, file: UploadedFile, choices: Choices) -> Transfer:
    """A campaign takes one at a time, or two could each write the same new note."""
    data: Any = file.file
    Vault(data)  # a zip past the limits is refused here, while its form is still open
    data.seek(0)
    digest = file_digest(data, "sha256").hexdigest()
    fields = {"by": gm.user, "kind": Transfer.Kind.NOTES, "digest": digest, "choices": asdict(choices)}
    with transaction.atomic():
        under_way = lock_campaign(gm.campaign).transfers.filter(kind=Transfer.Kind.NOTES).current().unfinished()
        if same := under_way.filter(**fields).first():
            return same
        if under_way.exists():
            raise Refused("Other notes are being imported into this campaign. Let them finish, then try again.")
        require_turn(gm.user)
        transfer = gm.campaign.transfers.create(file_name=file.name or "", **fields)
        transfer.write_file(data)
        import_notes.defer(transfer_id=str(transfer.pk))
    return transfer
