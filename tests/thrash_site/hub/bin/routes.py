from tests.route_table import GM, MEMBER, SIGNED_IN, Route

ROUTES = [
    Route("hub:bin", MEMBER),
    Route("hub:deleted_campaigns", SIGNED_IN),
    Route("hub:delete_campaign", GM, onlookers=True),
]
