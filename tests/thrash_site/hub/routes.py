from tests.route_table import GM, MEMBER, PUBLIC, SIGNED_IN, Route

ROUTES = [
    Route("hub:home", SIGNED_IN),
    Route("hub:about", PUBLIC),
    Route("hub:campaign", MEMBER),
    Route("hub:campaign_stream", MEMBER),
    Route("hub:settings", GM),
    Route("hub:archive", GM),
    Route("hub:unarchive", GM, onlookers=True),
]
