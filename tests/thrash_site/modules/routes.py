from tests.route_table import GM, Route

ROUTES = [Route("modules:switches", GM)]
