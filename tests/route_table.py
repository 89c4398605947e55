"""How an app says who may use its routes. tests/test_routes.py holds it to that.

Any routes.py under tests/ is read:

    ARGUMENTS = {"fighter_id": lambda scene: make_fighter(owner=scene.player).pk}
    ROUTES = [
        Route("characters:roster", MEMBER),
        Route("characters:build", OWNER_OR_GM, step="attributes"),
    ]

A URL's argument comes from the route's own keywords, else its file's ARGUMENTS, else any other file's. `campaign_id`
is filled in. A function makes something in `scene.campaign`, which must then be a 404 under another campaign's id; a
plain value is used as it is. The scene's attributes are pytest's fixtures, and `scene.argument("fighter_id")` gives
what another function made. What has an owner belongs to `scene.player`.
"""

from importlib import import_module
from pathlib import Path

TESTS = Path(__file__).parent

ANONYMOUS = "anonymous"
GM = frozenset({"gm"})
OWNER_OR_GM = GM | {"player"}
ACTOR = OWNER_OR_GM | {"other_player"}
MEMBER = ACTOR | {"spectator"}
SERVER_OWNER = frozenset({"server_owner"})
SIGNED_IN = MEMBER | SERVER_OWNER | {"outsider"}
PUBLIC = SIGNED_IN | {ANONYMOUS}


class Route:
    """`post` is the form to send (or a function of the scene), where an empty one would rightly be a 403 or 404.

    `secret=True` says that members who may not use the route get 404, not 403.

    In a campaign, a spectator's post is refused, and so is every post once the campaign is archived, unless
    `onlookers=True` says that the view is `open_to_onlookers`.
    """

    def __init__(self, name, allowed, /, *, post=None, secret=False, onlookers=False, **arguments):
        self.name = name
        self.allowed = allowed
        self.post = post or {}
        self.secret = secret
        self.onlookers = onlookers
        self.arguments = arguments


class Scene:
    def __init__(self, request, route):
        self._request = request
        self._route = route
        self._made = {}

    def __getattr__(self, fixture):
        return self._request.getfixturevalue(fixture)

    def argument(self, name):
        if name == "campaign_id":
            return self.campaign.pk
        if name not in self._made:
            assert name in self._route.arguments, f"No routes.py says how to make {name} for {self._route.name}"
            maker = self._route.arguments[name]
            self._made[name] = maker(self) if callable(maker) else maker
        return self._made[name]


def declared_routes():
    files = sorted(TESTS.rglob("routes.py"))
    tables = [import_module(".".join(file.relative_to(TESTS.parent).with_suffix("").parts)) for file in files]
    shared = {name: maker for table in tables for name, maker in getattr(table, "ARGUMENTS", {}).items()}
    for table in tables:
        for route in table.ROUTES:
            route.arguments = shared | getattr(table, "ARGUMENTS", {}) | route.arguments
            yield route
