"""routes-0.1.0.txt has the name and the pattern of each route of that release. Never change it to make this pass."""

import re
from pathlib import Path

from django.urls import resolve, reverse

from tests.route_table import declared_routes

RELEASED = dict(line.split() for line in Path(__file__).with_name("routes-0.1.0.txt").read_text("utf-8").splitlines())
SAMPLES = {"uuid": "00000000-0000-4000-8000-000000000000", "int": "1", "slug": "some-slug", "str": "word"}
ARGUMENT = re.compile(r"<(\w+):(\w+)>")


def test_each_address_leads_to_the_same_route_and_each_name_to_the_same_address():
    for name, pattern in RELEASED.items():
        address = ARGUMENT.sub(lambda found: SAMPLES[found[1]], pattern)
        arguments = {argument: SAMPLES[kind] for kind, argument in ARGUMENT.findall(pattern)}

        assert resolve(address).view_name == name
        assert reverse(name, kwargs=arguments) == address


def test_each_is_among_those_that_test_routes_sees_answer():
    assert len(RELEASED) == 239
    assert RELEASED.keys() <= {route.name for route in declared_routes()}
