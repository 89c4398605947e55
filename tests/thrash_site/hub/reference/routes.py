from tests.route_table import MEMBER, Route

ROUTES = [
    Route("hub:rules", MEMBER),
    Route("hub:rules_section", MEMBER, section="maneuvers"),
    Route("hub:rule", MEMBER, section="maneuvers", id="ki-blast"),
]
