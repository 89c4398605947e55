import pytest
from django.utils import timezone
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from campaigns.models import GameSession
from combat import services as combat
from combat.models import Encounter
from combat.npcs import move_lists
from combat.roster.services import add_npc
from tests.characters.factories import GOROU, SORA, approved
from tests.combat.scenes import begun
from tests.thrash_site.hub.journal.desk import Editor, text_of, titles, url, write
from thrash_site.hub.search.models import Passage
from thrash_site.hub.search.services import search


def test_search_reaches_across_the_campaign_and_no_further(gm, player, outsider):
    sora = approved(player, profile=SORA.profile.replace(history="Raised in a lighthouse."))
    begun(sora, approved(gm, GOROU), name="Lighthouse Stairs")
    write(player, "The keeper", "Lives in the lighthouse.")
    write(outsider, "Another lighthouse")
    GameSession.objects.create(campaign=gm.campaign, number=7, recap="The lighthouse fell.", finished=timezone.now())
    thugs = add_npc(campaign=gm.campaign, move_list=next(iter(move_lists().values())), level=1)

    assert search(player, "lighthouse").counts == {"Fighters": 1, "Notes": 1, "Sessions": 1, "Fights": 1}
    assert titles(player, "lighthouse", only="Sessions") == titles(player, "session 7") == ["Session 7"]
    assert titles(player, "falling star") == ["Sora"]
    assert titles(player, "twin", only="Hooks") == ["Dangerous Rival"]
    assert thugs.name in titles(gm, thugs.npc.moves[0].name)


def test_a_practice_fight_is_not_found(gm, player):
    fight = begun(approved(player), approved(gm, GOROU), name="Warm-up")
    assert titles(gm, "warm") == ["Warm-up"]

    Encounter.objects.filter(pk=fight.pk).update(is_practice=True)

    assert titles(gm, "warm") == []


def test_words_are_found_as_people_type_them(player):
    for title in ("Ryū Kōji", "Gorou's café", "竜王会の道場", "サクラ", "The Who", "Fights on roofs", "Søren Straße"):
        write(player, title)
    found = {
        "Ryū Kōji": ["ryu", "RYUU", "kouji", "ko", "Ko\u0304ji", "ｒｙｕ", '"ryu koji"'],
        "Gorou's café": ["Gorō", "gorou’s", "cafe", "caf!"],
        "竜王会の道場": ["竜", "王会", "道場", "場", "竜王会の道場", "「竜王」"],
        "サクラ": ["さくら", "ｻｸﾗ", "クラ"],
        "The Who": ["who", "the who"],
        "Fights on roofs": ["fighting", "roof fight", "fights -who", '"on roofs"'],
        "Søren Straße": ["soren strasse"],
    }

    for title, queries in found.items():
        assert {query: titles(player, query) for query in queries} == {query: [title] for query in queries}
    for query in ("王竜", "fights -roofs", '"roofs on"', '"roo"', "-who", "&|!"):
        assert titles(player, query) == [], query


def test_a_title_beats_a_mention_and_a_whole_word_beats_a_beginning(player):
    write(player, "Ken")
    write(player, "Kendo hall")
    write(player, "The docks", "Ken sleeps here.")
    write(player, "The roof", "Kendo at dawn.")

    assert titles(player, "ken") == ["Ken", "Kendo hall", "The docks", "The roof"]


def test_equal_ranks_keep_the_order_of_the_sources_and_then_the_latest_is_first(gm, player):
    sora, gorou = approved(player), approved(gm, GOROU)
    for place in ("pier", "roof", "alley"):
        combat.end(encounter=begun(sora, gorou, name=f"Brawl {place}"), by=None, winner="1")
        write(player, f"Brawl {place}")

    for member in (gm, player):
        hits = [(hit.label.split()[0], text_of(hit.title)) for hit in search(member, "brawl").hits]
        assert hits == [(kind, f"[Brawl] {place}") for kind in ("Note", "Fight") for place in ("alley", "roof", "pier")]


def test_a_profile_is_quoted_in_order_without_its_blanks_or_colors(player):
    approved(player, profile={"history": "Lost at sea.", "home": "Osaka", "concept": "Sailor", "color": "#abcdef"})

    (hit,) = search(player, "osaka").hits

    assert text_of(hit.snippet).startswith("Sailor · [Osaka] · Lost at sea. · ")
    assert titles(player, "abcdef") == []


@pytest.mark.parametrize(
    ("body", "query", "snippet"),
    [
        ("**Ryū** fights at dawn", "ryu fighting", "[Ryū] [fights] at dawn"),
        ("昨日竜王会に行った", "竜王", "昨日[竜王]会に行った"),
        ("昨日竜王会に行った", "竜", "昨日[竜]王会に行った"),
        ("ox " + "la " * 200 + "red ox " + "la " * 200, "red ox", f"… {'la ' * 19}[red] [ox] {'la ' * 52}…"),
    ],
)
def test_a_snippet_marks_what_matched_in_the_writers_own_spelling(player, body, query, snippet):
    write(player, "A note", body)

    (hit,) = search(player, query).hits

    assert text_of(hit.snippet) == snippet


def test_a_snippet_stays_text(player, player_client):
    write(player, "<b>Boss</b>", "<img src=x> boss & <mark>")

    page = player_client.get(url("search", player), {"q": "boss"}).text

    assert "&lt;b&gt;<mark>Boss</mark>&lt;/b&gt;" in page
    assert "&lt;img src=x&gt; <mark>boss</mark> &amp; &lt;mark&gt;" in page


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.text(st.characters(codec="utf-8"), max_size=30) | st.text("a竜'\"\\:*&|!()<->\0 \u0301\u3099ﾞ%_", max_size=12))
@example("a " * 100)
@example("ﷺ" * 200)
def test_any_text_can_be_searched_for(player, player_client, text):
    write(player, "A note", text.replace("\0", ""))

    assert player_client.get(url("search", player), {"q": text, "page": text, "in": text}).status_code == 200


def test_a_search_that_is_too_long_says_so(player, player_client):
    assert "at most 200 characters" in player_client.get(url("search", player), {"q": "a" * 201}).text


def test_the_index_follows_an_edit_and_forgets_old_words(gm, gm_client):
    note = write(gm, "Tetsu", "Sells noodles")
    assert titles(gm, "noodles") == ["Tetsu"]

    Editor(gm_client, note).save(body="Sells secrets")

    assert (titles(gm, "noodles"), titles(gm, "secrets")) == ([], ["Tetsu"])
    assert [passage.body for passage in Passage.objects.all()] == ["sells secrets secret sell"]


def test_results_come_in_pages_from_a_fixed_number_of_queries(player, django_assert_max_num_queries):
    for number in range(45):
        write(player, f"Thug {number}")
    first = titles(player, "thug")

    with django_assert_max_num_queries(7):
        second = titles(player, "thug", page="2")

    assert len({*first, *second, *titles(player, "thug", page="3")}) == 45
