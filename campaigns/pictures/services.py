"""Storing pictures, and deleting those that nothing needs."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Sum
from django.utils import timezone

from campaigns.errors import Refused
from campaigns.models import Campaign, Picture, PictureFile
from campaigns.services import lock_campaign
from thrash_site import live
from thrash_site.accounts.models import User

from .encoding import NewPicture

MOST_PICTURES = 1000
MOST_CAMPAIGN_MEGABYTES = 250


@transaction.atomic
def add_picture(*, campaign: Campaign, new: NewPicture, held_for: User | None = None) -> Picture:
    """The same one again gives the same row. Give it an owner, or it is deleted after a week."""
    lock_campaign(campaign)
    id = new.id_in(campaign.pk)
    if not Picture.objects.filter(pk=id).update(added=timezone.now(), held_for=held_for):
        size = len(new.webp)
        Picture.objects.create(
            id=id, campaign=campaign, name=new.name, width=new.width, height=new.height, size=size, held_for=held_for
        )
        require_room(campaign)
        PictureFile.objects.create(picture_id=id, webp=new.webp, thumbnail=new.thumbnail)
    return Picture.objects.get(pk=id)


def require_room(campaign: Campaign) -> None:
    used = campaign.pictures.aggregate(count=Count("pk"), size=Sum("size", default=0))
    if used["count"] > MOST_PICTURES or used["size"] > MOST_CAMPAIGN_MEGABYTES * 2**20:
        raise Refused(
            f"A campaign holds {MOST_PICTURES:,} pictures or {MOST_CAMPAIGN_MEGABYTES} MB of them, and this one is "
            "full. The GM can make room by removing some and emptying the bin."
        )


@transaction.atomic
def set_picture(*, owner: Any, new: NewPicture | Picture | None, field: str = "picture") -> None:
    """Give a row of a campaign a picture in place of the one that it has, or with None leave it with none."""
    campaign = lock_campaign(owner.campaign)
    row = type(owner)._base_manager.filter(pk=owner.pk)
    old = row.values_list(field, flat=True).first()
    row.update(**{field: None})
    if not isinstance(new, Picture):
        delete_unused([old])  # first, so that a full campaign can still swap one
    picture = add_picture(campaign=campaign, new=new) if isinstance(new, NewPicture) else new
    row.update(**{field: picture})
    setattr(owner, field, picture)
    delete_unused([old])
    live.publish(campaign.topic)


@transaction.atomic
def set_cover(*, campaign: Campaign, new: NewPicture | None) -> None:
    lock_campaign(campaign)
    old = list(campaign.pictures.filter(is_cover=True).values_list("pk", flat=True))
    campaign.pictures.filter(pk__in=old).update(is_cover=False)
    delete_unused(old)
    if new:
        campaign.pictures.filter(pk=add_picture(campaign=campaign, new=new).pk).update(is_cover=True)
    live.publish(campaign.topic)


def delete_unused(ids: Iterable[UUID | str | None]) -> None:
    """Those of these pictures that have no owner, not even in the bin."""
    Picture.objects.filter(pk__in=[id for id in ids if id], held_for=None).unused().delete()
