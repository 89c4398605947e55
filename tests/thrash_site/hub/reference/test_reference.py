import re

import pytest
from django.template import Context, Template
from django.urls import reverse

from campaigns.rulebook import core_rulebook
from campaigns.rulebook.topics import DEPARTURE, LINK, QUOTE, RULING, quote, topics
from tests.thrash_site.hub.house_rules.desk import DRAGON_FANG, set_house_rules
from thrash_site.hub.reference import facts
from thrash_site.hub.reference.sections import REFERENCE_SECTIONS, find, subjects


@pytest.fixture
def read(player_client, campaign):
    def words_of(*place, status=200):
        route = ("hub:rules", "hub:rules_section", "hub:rule")[len(place)]
        response = player_client.get(reverse(route, args=[campaign.pk, *place]))
        assert response.status_code == status
        return " ".join(re.sub(r"<[^>]+>", " ", response.text.partition("<main")[2]).split())

    return words_of


@pytest.mark.parametrize("section", [*REFERENCE_SECTIONS, "topics"])
def test_everything_is_listed_and_has_a_page(read, section):
    listing = read() if section == "topics" else read(section)
    for id, subject in subjects(core_rulebook(), section).items():
        assert subject.name in listing
        assert "{" not in read(section, id)


def test_each_value_says_where_it_comes_from(read, campaign):
    set_house_rules(campaign, maneuvers={"punch": {"ki": 1, "damage": "6"}})

    page = read("maneuvers", "punch")

    for fact in ("AP 2 table", "Move 1 our ruling", "Damage 6 house rule Book: 4 + Strength ÷ 2", "Standing book"):
        assert fact in page
    assert "Change" not in page


def test_homebrew_and_bans_are_marked(read, campaign):
    set_house_rules(campaign, banned=["maneuvers/hurl"], maneuvers={"fang": DRAGON_FANG})

    assert "Dragon Fang homebrew" in read("maneuvers")
    assert "Hurl Banned" in read("maneuvers")


def test_an_entry_says_what_fits_and_excludes_it():
    def related(section, id, heading):
        rulebook = core_rulebook()
        return {row.subject.id for row in facts.relations(section, rulebook.section(section)[id], rulebook)[heading]}

    assert related("upgrades", "diving", "Fits") == {"body-missile"}
    assert {"homing", "powerful"} & related("maneuvers", "ki-blast", "Upgrades that fit") == {"homing"}
    assert related("traits", "reduced-super-limit", "Ruled out by") == {"super-finesse"}


def test_a_topics_numbers_follow_house_rules(read, campaign):
    assert "Standing up takes 2 AP" in read("topics", "knock-down")

    set_house_rules(campaign, numbers={"stand-ap": {"value": 3}}, grooves={"classic": {"ap_gain": 4}})

    assert "Standing up takes 3 house rule AP" in read("topics", "knock-down")
    assert "You gain 4 house rule AP" in read("topics", "action-points")


def test_every_link_and_number_in_the_topics_leads_somewhere():
    rulebook = core_rulebook()
    for topic in topics().values():
        for section, id in LINK.findall(topic.text):
            assert id in subjects(rulebook, section) if id else section in REFERENCE_SECTIONS, (topic.id, section, id)
        for ref in set(QUOTE.findall(topic.text)) - {RULING, DEPARTURE}:
            assert quote(ref, rulebook).text != "0", (topic.id, ref)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("KI BLAST", "maneuvers/ki-blast"),
        ("kiblast", "maneuvers/ki-blast"),
        ("ki bla", "maneuvers/ki-blast"),
        ("rising upercut", "maneuvers/rising-uppercut"),
        ("telport", "maneuvers/teleport"),
        ("athletics", "techniques/acrobatics"),
        ("defence reset", "maneuvers/defense-reset"),
        ("hp", "derived/health"),
        ("ap", "topics/action-points"),
        ("how do counters work?", "topics/counters"),
        ("prone", "topics/knock-down"),
        ("muay", "styles/muay-thai"),
    ],
)
def test_search_puts_what_was_meant_first(typed, first):
    best = find(typed, core_rulebook())[0]

    assert f"{best.section}/{best.subject.id}" == first


@pytest.mark.parametrize("typed", ["zzqqx", "\x00?", "<script>", "竜" * 5000])
def test_a_search_that_finds_nothing_says_so(player_client, campaign, typed):
    page = player_client.get(reverse("hub:rules", args=[campaign.pk]), {"q": typed}).text

    assert "Nothing in the rules matches" in page
    assert "<script>" not in page


def test_an_unknown_entry_is_a_404_that_suggests_the_nearest(read):
    assert "Did you mean Ki Blast" in read("maneuvers", "ki-blsat", status=404)
    assert "No such rule" in read("options", "groove", status=404)


def test_a_term_links_to_its_entry_even_for_a_weapon_among_the_moves(player_client, campaign):
    html = Template('{% term id "maneuvers" "katana" label %}').render(Context({"id": campaign.pk, "label": "<K>"}))
    url = reverse("hub:rule", args=[campaign.pk, "maneuvers", "katana"])

    assert html == f'<a class="term" href="{url}">&lt;K&gt;</a>'
    assert "Minimum Strength" in player_client.get(url, follow=True).text
