from combat import services
from combat.models import Encounter
from tests.combat.routes import live_fight
from tests.route_table import MEMBER, Route


def finished_fight(scene):
    return services.end(encounter=Encounter.objects.get(pk=live_fight(scene)), by=None).pk


ROUTES = [
    Route("combat:replay", MEMBER, fight_id=finished_fight),
    Route("combat:replay_frame", MEMBER, fight_id=finished_fight, number=1),
    Route("combat:career", MEMBER),
]
