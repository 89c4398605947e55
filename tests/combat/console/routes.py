from tests.route_table import GM, MEMBER, Route

ROUTES = [
    Route("combat:grant_super", GM, key="sora"),
    Route("combat:ruling", GM, key="sora"),
    Route("combat:check_in", MEMBER, onlookers=True),
    *(Route(f"combat:{name}", GM) for name in ("audience", "call_off", "reveal", "bring_in", "correct_die", "script")),
    *(Route(f"combat:{name}", GM) for name in ("as_player", "as_player_stream")),
]
