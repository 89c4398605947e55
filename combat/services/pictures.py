"""The GM's own pictures behind a fight and under its map. Neither is a step of the fight, so an undo leaves them be."""

from django.db import transaction

from campaigns import pictures
from campaigns.models import Picture
from combat.floor.placement import Placement
from combat.models import Encounter
from thrash_site import live


@transaction.atomic
def set_backdrop_picture(*, encounter: Encounter, new: pictures.NewPicture | Picture | None) -> None:
    pictures.set_picture(owner=encounter, new=new, field="backdrop_picture")
    live.publish(encounter.topic)


@transaction.atomic
def set_map_picture(*, encounter: Encounter, new: pictures.NewPicture | Picture | None) -> None:
    pictures.set_picture(owner=encounter, new=new, field="map_picture")
    place_map_picture(encounter=encounter, placement=Placement())


@transaction.atomic
def place_map_picture(*, encounter: Encounter, placement: Placement) -> None:
    encounter.stored_map_placement = placement.model_dump(exclude_defaults=True)
    encounter.save(update_fields=["stored_map_placement"])
    live.publish(encounter.topic, encounter.campaign.topic)
