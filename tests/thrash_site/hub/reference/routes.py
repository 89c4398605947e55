from tests.route_table import MEMBER, Route

ROUTES = [
    Route("hub:rules", MEMBER),
    Route("hub:rule", MEMBER, section="maneuvers", id="ki-blast"),
]
