from tests.route_table import GM, MEMBER, Route

ROUTES = [
    *(Route(f"hub:print{name}", MEMBER) for name in ("", "_party", "_cards", "_blank", "_gm_screen", "_chronicle")),
    Route("hub:print_npcs", GM),
]
