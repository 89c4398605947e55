from tests.route_table import GM, SIGNED_IN, Route

ROUTES = [
    Route("hub:export_campaign", GM),
    Route("hub:import_campaign", SIGNED_IN),
    Route("hub:arrivals", GM),
    Route("hub:delete_account", SIGNED_IN),
]
