import pytest

from campaigns.rulebook import core_rulebook
from campaigns.rulebook.book import read_entry
from campaigns.rulebook.design import appraise
from campaigns.rulebook.homebrew import BLANKS


def design(kind, **changes):
    blank = BLANKS[kind]
    return appraise(read_entry(blank.section, "ours", {"name": "Ours", "summary": "Ours.", **blank.start, **changes}))


@pytest.mark.parametrize(
    ("kind", "changes", "total", "allowed"),
    [
        ("attack", {}, 0, 3),
        ("attack", {"ap": 2, "av": "force + punch + 2", "tier": "support"}, 3, 1),
        ("attack", {"damage": "5 + strength/2"}, 1, 3),
        ("attack", {"damage": "2 + strength/2"}, 0, 3),
        ("attack", {"damage": "1 + strength/2", "av": "force + punch - 2", "ap": 5, "move": 1}, -4, 3),
        ("attack", {"range": 10, "ki": 5, "move": "3 + agility/2"}, 2, 3),
        ("attack", {"effects": {"knock-back": 2, "counters-aerial": 1, "counters-ki": 1, "ends-prone": 1}}, 3, 3),
        ("attack", {"tier": "super", "super": 10, "damage": "28 + strength/2"}, 4, 4),
        ("defense", {"ap": 1, "av": "force + block + 1", "effects": {"block": 1, "lasts-round": 1}}, 1, 1),
        ("movement", {"effects": {"jump": 1}}, 1, 0),
        ("template", {"changes": [{"ap": 1, "damage": 4}]}, 0, 0),
        ("upgrade", {"changes": [{"av": 2}]}, 1, 1),
    ],
)
def test_the_table_adds_up(kind, changes, total, allowed):
    found = design(kind, **changes)

    assert (found.total, found.allowed, found.warnings) == (total, allowed, ())


def test_a_super_must_cost_super_and_may_not_be_fast():
    assert design("attack", tier="super", ap=3).warnings == (
        "A super must cost 10 Super.",
        "A super may not be Fast: it costs at least 4 AP.",
    )


def test_what_the_table_does_not_price_is_pointed_out():
    assert len(design("attack", damage="4 + strength", effects={"freeze": 2}).warnings) == 2
    assert appraise(core_rulebook().maneuvers["combo"]) is None
