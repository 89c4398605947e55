"""Queueing an import or an export."""

from hashlib import sha256
from typing import Any
from uuid import UUID, uuid5

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Q

from campaigns.errors import Refused
from campaigns.models import Member
from thrash_site.accounts.models import User

from .archive import Archive
from .models import Transfer
from .tasks import run_transfer

MOST_AT_ONCE = 2  # for each user


@transaction.atomic
def queue_export(*, gm: Member) -> Transfer:
    """One that is under way is not started again. One that has finished is replaced."""
    _lock(gm.user)
    earlier = gm.user.transfers.exports().filter(campaign=gm.campaign)
    if under_way := earlier.current().unfinished().first():
        return under_way
    earlier.delete()
    return _queue(gm.user, kind=Transfer.Kind.EXPORT, campaign=gm.campaign)


@transaction.atomic
def queue_import(*, user: User, file: UploadedFile, name: str, key: UUID) -> Transfer:
    """The same file and name count once, if they come from the same form or while the first is under way."""
    assert file.file
    Archive(file.file)  # a file that is no export at all is refused here, while its form is still open
    digest = sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    id = uuid5(key, f"{user.pk} {digest.hexdigest()} {name}")
    _lock(user)
    user.transfers.expired().delete()
    same = user.transfers.imports().filter(digest=digest.hexdigest(), new_name=name)
    if earlier := same.filter(Q(pk=id) | Q(status__in=Transfer.UNFINISHED)).first():
        return earlier
    transfer = _queue(
        user, id=id, kind=Transfer.Kind.IMPORT, file_name=file.name or "", new_name=name, digest=digest.hexdigest()
    )
    transfer.write_file(file.file)
    return transfer


def _lock(user: User) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


def require_turn(user: User) -> None:
    if user.transfers.current().unfinished().count() >= MOST_AT_ONCE:
        raise Refused(f"You already have {MOST_AT_ONCE} imports or exports under way. Let one finish, then try again.")


def _queue(user: User, **fields: Any) -> Transfer:
    require_turn(user)
    transfer = user.transfers.create(**fields)
    run_transfer.defer(transfer_id=str(transfer.pk))
    return transfer
