from tests.route_table import SIGNED_IN, Route

ROUTES = [Route("call:now", SIGNED_IN), Route("call:stream", SIGNED_IN)]
