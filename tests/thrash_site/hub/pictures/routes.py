from tests.campaigns.pictures.album import new_picture
from tests.combat.roster.desk import on_roster
from tests.route_table import ACTOR, GM, Route
from tests.thrash_site.hub.journal.desk import write
from thrash_site.hub.journal.pictures import add_to_note


def attached(scene):
    return add_to_note(member=scene.player, note=write(scene.player, "The dojo"), new=new_picture())


ROUTES = [
    Route("hub:cover", GM),
    Route("hub:npc_picture", GM, npc_id=lambda scene: on_roster(scene.campaign).pk),
    Route("hub:hold_picture", ACTOR),
    Route("hub:note_pictures", ACTOR, note_id=lambda scene: attached(scene).note_id),
    Route("hub:change_note_picture", ACTOR, attached_id=lambda scene: attached(scene).pk),
]
