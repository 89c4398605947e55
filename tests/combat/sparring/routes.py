from combat.sparring import services
from tests.route_table import ACTOR, Route

SPARRER = frozenset({"player"})


def practice(scene):
    return services.start(member=scene.player, match=services.PracticeMatch()).pk


ROUTES = [
    Route("combat:sparring", ACTOR),
    Route("combat:spar", ACTOR),
    Route("combat:rematch", SPARRER, fight_id=practice, secret=True),
    Route("combat:leave_practice", SPARRER, fight_id=practice, secret=True),
    Route("combat:stand_in", SPARRER, fight_id=practice, secret=True),
]
