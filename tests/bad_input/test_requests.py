"""Broken addresses, query strings and forms, for every route. None may end in a 500, or come back as live markup.

Nothing is declared for a route: the test watches which names its view reads, and takes good values from its forms and
pages, so that a request with one bad value gets past the others. For a long run, set BAD_INPUT_ROUNDS=100.
"""

import os
import re
import traceback
from collections import defaultdict
from html import unescape
from random import Random
from urllib.parse import urlencode
from uuid import UUID, uuid4

import pytest
from django import forms
from django.db import connection
from django.http import QueryDict
from django.test.client import BOUNDARY, encode_multipart
from django.urls import NoReverseMatch, reverse

from tests.bad_input.markup import MARKUP, inspect
from tests.bad_input.touring import ROLES, Tour, routes_by_scene, undone
from tests.route_table import ANONYMOUS

ROUNDS = int(os.environ.get("BAD_INPUT_ROUNDS", 1))
WORST = [f"{MARKUP}\0", "9" * 30]  # each goes into all of a route's fields at once
JUNK = [
    *(*WORST, MARKUP, "\0"),
    *("", " ", "0", "-1", "32768", "2147483648", "-9" + "9" * 20, "9" * 5000, "²", "٣", "1.5", "1e999", "NaN"),
    *(
        "x" * 500,
        "竜🐉" * 39,
        "ß" * 40,
        "a\r\nb",
        "\u202e",
        ":",
        "a:b:c",
        "1,",
        "-1,-1",
        "../..",
        "//[",
        "%",
        "[]",
        "{}",
    ),
    *('"\\ud800"', "0001-01-01", "9999-12-31", "00000000-0000-0000-0000-000000000000"),
]
CONTROL = re.compile(r"<(?:input|button|select|option)\b[^>]*>")
LINKED = re.compile(r"(?:\?|&amp;)([\w-]+)=([\w:.-]+)")


def good_value(form, name):
    field = form.fields[name]
    initial = field.prepare_value(form.get_initial_for_field(field, name))
    if initial not in (None, "", [], ()):
        return initial[0] if isinstance(initial, list | tuple) else initial
    if isinstance(field, forms.ChoiceField):
        groups = forms.Select(choices=field.choices).optgroups(name, [])
        options = (option for _, group, _ in groups for option in group)
        return next((option["value"] for option in options if option["value"]), "") if field.required else ""
    if isinstance(field, forms.UUIDField):
        return uuid4()
    if isinstance(field, forms.IntegerField):
        return max(field.min_value or 1, 1) if field.required else ""
    if isinstance(field, forms.DateField):
        return "2030-01-01"
    return "a plain answer" if field.required and isinstance(field, forms.CharField) else ""


class Watcher:
    """Notes the names that a view reads from its request, and the values that would do for them."""

    def __init__(self, monkeypatch):
        self.good = defaultdict(list)  # the likeliest first
        self.kinds = {}  # of the names that are a form's fields
        self._reads, self._forms = [], []
        for method in ("__getitem__", "__contains__", "getlist"):
            monkeypatch.setattr(QueryDict, method, self._noting(getattr(QueryDict, method), self._reads))
        monkeypatch.setattr(forms.BaseForm, "__init__", self._noting(forms.BaseForm.__init__, self._forms))

    @staticmethod
    def _noting(method, notes):
        def noting(self, *args, **kwargs):
            notes.append((self, args))
            return method(self, *args, **kwargs)

        return noting

    def names_read(self, response):
        """From the query string, and from the body."""
        query, body = set(), set()
        for data, arguments in self._reads:
            (query if data is response.wsgi_request.GET else body).update(arguments[:1])
        self._reads.clear()
        return query, body - {"csrfmiddlewaretoken"}

    def learn(self, response):
        for form, _ in self._forms:
            for name in getattr(form, "fields", ()):
                if (posted_as := form.add_prefix(name)) not in self.kinds:
                    self.kinds[posted_as] = type(form.fields[name])
                    self.good[posted_as].insert(0, str(good_value(form, name)))
        self._forms.clear()
        if response.headers.get("Content-Type", "").startswith("text/html"):
            name = None
            for control in CONTROL.findall(response.text):
                attributes = dict(re.findall(r'\b(name|value)="([^"]*)"', control))
                name = name if control.startswith("<option") else attributes.get("name")
                if "value" in attributes:
                    self._add(name, unescape(attributes["value"]))
            for name, value in LINKED.findall(response.text):
                self._add(name, value)

    def _add(self, name, value):
        if value not in self.good[name]:
            self.good[name].append(value)

    def forget(self):
        self._forms.clear()
        self._reads.clear()


class Attempts:
    """One route, by one method."""

    def __init__(self, tour, watcher, route, method, faults):
        self.tour, self.watcher, self.route, self.method, self.faults = tour, watcher, route, method, faults
        self.random = Random(f"{route.name} {method}")
        self.arguments = tour.arguments_for(route)
        self.roles = [role for role in ROLES if role in route.allowed][:2]
        self.roles = [None] if ANONYMOUS in route.allowed else self.roles
        self.query, self.body = set(), set()

    def send(self, values, *, role=0, learn=False, **arguments):
        try:
            url = reverse(self.route.name, kwargs=self.arguments | arguments)
        except NoReverseMatch:
            return None
        url += "?" + urlencode({name: value for name, value in values.items() if name in self.query}, doseq=True)
        body = urlencode({name: value for name, value in values.items() if name in self.body}, doseq=True)
        client = self.tour.client_of(self.roles[role % len(self.roles)])
        try:
            with undone():
                response = client.generic(self.method, url, body, "application/x-www-form-urlencoded")
                assert response.status_code < 500
                if self.method == "POST":
                    connection.check_constraints()  # as a commit would
                query, body_names = self.watcher.names_read(response)
                if learn:
                    self.watcher.learn(response)
            inspect(response, url[:100])
        except Exception as error:
            place = [frame for frame in traceback.extract_tb(error.__traceback__) if "site-packages" not in frame[0]][
                -1
            ]
            self.faults.setdefault(f"{place[0]}:{place[1]} {error!r:.200}", f"{self.method} {url:.200} {body:.400}")
            return None
        finally:
            self.watcher.forget()
        self.query |= query
        self.body |= body_names if self.method == "POST" else set()
        return response

    @property
    def names(self):
        return sorted(self.query | self.body)

    def good_values(self, vary):
        pick = lambda values: self.random.choice(values) if self.random.random() < vary else values[0]  # noqa: E731
        return {name: pick(values) for name in self.names if (values := self.watcher.good.get(name))}

    def explore(self):
        """Whether the route takes this method. A good value for one name may lead the view to read more."""
        for _ in range(3 if ROUNDS > 1 else 1):
            known = self.names
            response = self.send(self.good_values(vary=0), learn=True)
            if response and response.status_code == 405:
                return False
            if self.names == known:
                break
        return True

    def break_fields(self):
        for junk in WORST:
            self.send(dict.fromkeys(self.names, junk))
        kind = self.watcher.kinds.get
        for turn in range(ROUNDS):
            values, one = self.good_values(vary=0.1 * (turn % 4)), self.random.choice(self.names)
            junk = self.random.choice(JUNK)
            junk = self.random.choice([junk] * 5 + [[], [junk, junk], values.get(one, "") + junk])
            broken = [one] if turn % 3 == 2 else [name for name in self.names if kind(name) == kind(one)]
            self.send(values | dict.fromkeys(broken, junk), role=turn // 2)

    def break_address(self):
        for name in [name for name, value in self.arguments.items() if not isinstance(value, UUID)]:
            for junk in ["9" * 30, *self.random.sample(JUNK, min(ROUNDS // 4, len(JUNK)))]:
                self.send(self.good_values(vary=0), **{name: junk})


@pytest.mark.parametrize("routes", routes_by_scene(), ids=lambda routes: routes[0].name)
def test_no_request_ends_in_a_server_error(routes, request, db, printed, monkeypatch):
    tour, faults = Tour(request), {}
    tour.arguments_for(routes[0])
    watcher = Watcher(monkeypatch)

    everything = [Attempts(tour, watcher, route, method, faults) for method in ("GET", "POST") for route in routes]
    for attempts in [each for each in everything if each.explore()]:
        attempts.break_address()
        if attempts.names:
            attempts.break_fields()

    assert not faults, "\n".join(f"{fault}\n    {example}" for fault, example in faults.items())


@pytest.mark.parametrize("charset", ["utf-7", "unicode_escape", "hex", "idna"])
def test_a_request_cannot_choose_a_charset_that_makes_half_characters(charset, gm_client):
    name = "+2AA- \\ud800"  # a lone surrogate in each of the first two
    kind = f"multipart/form-data; boundary={BOUNDARY}; charset={charset}"
    form = encode_multipart(BOUNDARY, {"name": name})

    assert gm_client.generic("POST", reverse("campaigns:create"), form, kind).status_code == 400


@pytest.mark.parametrize("junk", ["http://[", "\xff" * 300], ids=["bracket", "bytes"])
def test_a_broken_header_is_no_server_error(junk, gm, gm_client, client):
    headers = dict.fromkeys(["Referer", "HX-Current-URL", "Origin", "Accept", "User-Agent"], junk)
    refused = reverse("campaigns:leave", args=[gm.campaign_id])
    sign_in = reverse("accounts:sign_in")

    assert gm_client.post(refused, headers=headers).status_code < 500
    assert client.get(sign_in, headers=headers | {"HX-Request": "true"}).status_code < 500
    assert client.post(sign_in, {"username": "Gwen", "password": "no"}, headers=headers).status_code < 500


def test_a_nul_in_an_address_is_a_bad_request(client, db):
    assert client.get(reverse("big_screen:screen", args=["token"]).replace("token", "%00")).status_code == 400
