from tests.route_table import MEMBER, PUBLIC, SIGNED_IN, Route

ROUTES = [
    Route("hub:home", SIGNED_IN),
    Route("hub:about", PUBLIC),
    Route("hub:campaign", MEMBER),
]
