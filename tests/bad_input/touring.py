"""Many routes on one scene, which is far cheaper than a scene for each."""

from contextlib import contextmanager
from functools import cache
from http.cookies import SimpleCookie

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from tests.route_table import Scene
from tests.test_routes import ROUTES, served_routes, session_of

ARGUMENT_NAMES = {name: sorted(names) for name, names in served_routes(get_resolver().url_patterns)}
ROLES = ("gm", "player", "server_owner")


def makers_of(route):
    return tuple(maker for name in ARGUMENT_NAMES[route.name] if callable(maker := route.arguments.get(name)))


def routes_by_scene():
    groups = {}
    for route in ROUTES:
        groups.setdefault(makers_of(route), []).append(route)
    return list(groups.values())


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Tour(Scene):
    """Each of the route table's functions is called once, however many routes name it."""

    def __init__(self, request):
        super().__init__(request, None)
        self._client = Client()
        self._sessions = {role: session_of(self, role) for role in ROLES}
        self._make = cache(lambda maker: maker(self))

    def argument(self, name):
        if name == "campaign_id":
            return self.campaign.pk
        maker = self._route.arguments[name]
        return self._make(maker) if callable(maker) else maker

    def arguments_for(self, route):
        self._route = route
        return {name: self.argument(name) for name in ARGUMENT_NAMES[route.name]}

    def client_of(self, role):
        self._client.cookies = SimpleCookie({settings.SESSION_COOKIE_NAME: self._sessions[role]} if role else {})
        return self._client
