import json

import pytest

from campaigns.rulebook import core_rulebook
from characters.rules import make_sheet, review
from characters.rules.files import read_fighter
from thrash_site.hub.reference.sections import find

from .fighters import OX

NAMES = {
    "Home Run Hero": "blast-knuckle",
    "Dash Strike": "dash-punch",
    "Rising Strike": "rising-uppercut",
    "Through Slash": "through-strike",
    "Trip": "sweep",
    "Diving Strike": "dive-kick",
}


def read(*maneuvers):
    fields = {"techniques": {"melee": 4, "kick": 2}, "options": ["weapons"], "maneuvers": maneuvers}
    return read_fighter(json.dumps(OX | fields))


@pytest.mark.parametrize(("name", "id"), NAMES.items())
def test_the_books_name_is_found_by_search_and_read_as_the_weapon_version(name, id):
    file = read("bat", name.upper())

    pick = file.build.maneuvers[1]
    assert (pick.id, pick.name, pick.weapon, file.notices) == (id, name, "bat", ())
    assert not review(file.build, file.rulebook).problems
    assert find(name, core_rulebook())[0].subject.id == id


def test_a_combo_tells_trip_from_sweep():
    file = read("staff", "sweep", {"id": "trip", "name": "Low Oar"}, {"id": "combo", "parts": ["Trip", "Sweep"]})

    trip, sweep = make_sheet(file.build, file.rulebook).moves["combo"].parts
    assert (trip.name, trip.av.total, trip.damage.total) == ("Low Oar", 6 + 4 + 1, 9)
    assert (sweep.name, sweep.av.total, sweep.damage.total) == ("Sweep", 6 + 2, 8)


def test_a_guess_at_the_weapon_is_pointed_out():
    assert read("Trip").notices == ("Trip is Sweep with a weapon. The fighter has none, so it was read as Sweep.",)
    assert "first one listed: Bat" in read("bat", "staff", "Trip").notices[0]
    named = read("bat", "staff", {"id": "Trip", "weapon": "staff"})
    assert (named.build.maneuvers[2].weapon, named.notices) == ("staff", ())
