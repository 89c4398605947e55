"""The campaign's lock, with a scene or an attachment as it is now."""

from campaigns.errors import Refused
from campaigns.models import Campaign
from campaigns.services import lock_campaign
from thrash_site import live
from thrash_site.hub.scenes.models import Attachment, Scene


def scenes_topic(campaign: Campaign) -> str:
    """Preparing wakes only the run sheets, and no player's page."""
    return f"scenes:{campaign.pk}"


def lock_sheets(campaign: Campaign) -> Campaign:
    live.publish(scenes_topic(campaign))
    return lock_campaign(campaign)


def lock_scene(scene: Scene) -> Scene:
    if now := lock_sheets(scene.campaign).scenes.filter(pk=scene.pk).first():
        return now
    raise Refused(f"“{scene}” is in the bin.")


def lock_attachment(attachment: Attachment) -> Attachment:
    scene = lock_scene(attachment.scene)
    if now := scene.attachments.filter(pk=attachment.pk).first():
        return now
    raise Refused("That has been taken off the scene.")
