import pytest

from campaigns.rulebook import core_rulebook
from campaigns.rulebook.animations import animation_names
from campaigns.rulebook.house import HouseRules
from campaigns.rulebook.topics import topics
from characters.rules.fan_terms import fan_name, term_tables
from thrash_site.hub.reference.sections import find

BOOK = core_rulebook()


def found(query, rulebook=BOOK):
    return [row.subject.id for row in find(query, rulebook)]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("fireball", "ki-blast"),
        ("Fire ball", "ki-blast"),
        ("firebal", "ki-blast"),
        ("dragon punch", "rising-uppercut"),
        ("dragonpunch", "rising-uppercut"),
        ("DP", "rising-uppercut"),
        ("hurricane kick", "spinning-multi-kick"),
        ("piledriver", "leaping-power-throw"),
        ("pile driver", "leaping-power-throw"),
        ("flash kick", "rising-kick"),
        ("throw tech", "disengage"),
        ("rekka", "combo"),
        ("armour", "body-hardening"),
        ("okizeme", "knock-down"),
        ("punch", "punch"),
    ],
)
def test_the_rules_know_what_fans_type(typed, first):
    assert found(typed)[0] == first


def test_homebrew_is_found_by_its_animation_picked_or_not():
    move = {"summary": "Ours.", "tier": "special", "av": "force + kick", "damage": "8"}
    entries = {
        "house-heron": move | {"name": "Heron", "effects": {"counters-aerial": 1}},
        "house-cards": move | {"name": "Cards", "animation": "throw-star"},
    }
    rulebook = HouseRules(entries={"maneuvers": entries}).apply()

    assert {"house-heron", "house-cards"} & set(found("dragon punch", rulebook)) == {"house-heron"}
    assert {"house-heron", "house-cards"} & set(found("fireball", rulebook)) == {"house-cards"}


def test_every_term_is_for_something_that_exists():
    tables = term_tables()

    assert tables["animations"].keys() <= animation_names().keys()
    assert tables["roles"].keys() <= {each.role for each in animation_names().values()}
    for section, id in (ref.split("/") for ref in tables["entries"]):
        assert id in (topics(()) if section == "topics" else BOOK.section(section))


def test_no_two_specials_go_by_one_name():
    specials = [fan_name(entry) for entry in BOOK.maneuvers.values() if entry.tier == "special"]

    assert len(set(filter(None, specials))) == len(specials)
