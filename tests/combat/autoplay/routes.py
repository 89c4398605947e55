from tests.route_table import GM, OWNER_OR_GM, Route

ROUTES = [
    Route("combat:hand_over", GM),
    Route("combat:pause_bots", GM),
    Route("combat:take_over", OWNER_OR_GM, key="sora"),
]
