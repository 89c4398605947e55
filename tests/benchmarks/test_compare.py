"""The comparison's arithmetic, on stand-ins for servers that answer with known times."""

import click
import pytest

from benchmarks import compare


class FakeCheckout:
    def __init__(self, name, seconds, requests):
        self.name, self.seconds, self.requests = name, seconds, requests

    def send(self, method, *arguments):
        self.requests.append(self.name)
        self.asked = arguments[0] if method in ("visit", "tap") else method

    def receive(self):
        return self.seconds.get(self.asked)


def test_servers_take_turns_and_each_is_held_against_its_own_floor():
    requests = []
    old = FakeCheckout("old", {True: 0.010, False: 0.045}, requests)
    new = FakeCheckout("new", {True: 0.012, False: 0.024}, requests)

    median, _ = map(compare.line, compare.fight([old, new], taps=2))

    assert median == "| One fight: tap to six screens, p50 | 45 ms, 4.5 × 10 ms | 24 ms, 2.0 × 12 ms |"
    assert " ".join(requests[2:10]) == "old new old new new old new old"


def test_each_checkout_shows_its_own_slowest_of_the_pages_that_all_have():
    old = FakeCheckout("old", {"open_pages": ["home", "shop"], "floor": 0.004, "home": 0.072, "shop": 0.02}, [])
    times = {"floor": 0.004, "home": 0.01, "shop": 0.02, "jobs": 0.5}
    new = FakeCheckout("new", {"open_pages": ["home", "jobs", "shop"], **times}, [])

    rows = compare.pages([old, new], sessions=2, clicks=1, visits=3, only="", listing=False)
    _, slowest, _ = map(compare.line, rows)

    assert slowest == "| … the slowest | 72 ms, 18.0 × 4 ms (`home`) | 20 ms, 5.0 × 4 ms (`shop`) |"


def test_a_name_that_is_no_commit_or_checkout_is_refused():
    with pytest.raises(click.UsageError, match="fihgt is not a part"), compare.directory_of("fihgt"):
        pass
