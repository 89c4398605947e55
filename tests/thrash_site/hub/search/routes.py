from tests.route_table import MEMBER, Route

ROUTES = [Route("hub:search", MEMBER)]
