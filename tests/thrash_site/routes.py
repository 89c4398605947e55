from tests.route_table import PUBLIC, Route

ROUTES = [Route("healthz", PUBLIC)]
