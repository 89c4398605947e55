from tests.route_table import GM, Route

ROUTES = [Route(f"hub:{name}", GM) for name in ("adventure", "start_adventure", "hand_out_hook")]
