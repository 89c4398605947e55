"""The web and the timeline."""

from itertools import combinations

import pytest
from django.utils.html import strip_tags
from hypothesis import given, settings
from hypothesis import strategies as st

from combat import services as combat
from tests.characters.story.scenes import complicate
from tests.combat.scenes import begun
from tests.support.queries import queries_of
from tests.thrash_site.hub.journal.desk import url, write
from tests.thrash_site.hub.sessions.evenings import play
from tests.thrash_site.hub.world.city import add_secrets, shared_world
from thrash_site.hub.journal import factions
from thrash_site.hub.journal.targets import target_of
from thrash_site.hub.world import layout
from thrash_site.hub.world.web import MOST_NODES, web_of


def ties_in(web):
    return {(tie.source.name, tie.label or tie.kind, tie.target.name) for tie in web.ties}


def test_each_viewer_has_a_web_of_their_own(gm, player, other_player):
    world = add_secrets(shared_world(gm, player, other_player))
    known = {
        ("Madame Kiku", "Treasurer", "Black Lotus"),
        ("Madame Kiku", "link", "Gorou"),
        ("Black Lotus", "link", "The docks"),
        ("The docks", "link", "Sora"),
        ("Old Tetsu", "link", "The docks"),
        ("Old Tetsu", "link", "Black Lotus"),
    }

    assert ties_in(web_of(other_player)) == known
    assert ties_in(web_of(player)) == known | {("Sora", "Hunted", "Old Tetsu")}
    secrets = {("Sora", "Hunted", "Black Lotus"), ("Gorou", "The debt", "Zanzo"), ("Old Tetsu", "Spy", "Black Lotus")}
    assert ties_in(web_of(gm)) > secrets
    assert ("The warehouse fire", "link", "The docks") in ties_in(web_of(player, target_of(world.docks)))


def test_the_web_is_centred_by_name_and_told_in_words(gm, gm_client, player, other_player):
    add_secrets(shared_world(gm, player, other_player))

    page = gm_client.get(url("web", gm), {"name": "zanzo"}, follow=True)

    assert page.context["web"].centre.name == "Zanzo"
    words = " ".join(strip_tags(page.text.partition('id="in-words"')[2]).split())
    assert (
        "Zanzo NPC, GM only In the hook “The debt” of Gorou (GM only) Enforcer of Black Lotus Linked with Old Tetsu"
        in words
    )
    for ref in ("note:x", "nothing", "session:1", "fighter:", "hook:\0"):
        assert gm_client.get(url("web", gm), {"on": ref}).status_code == 404


def test_pages_take_no_more_queries_or_faces_as_the_world_grows(gm, gm_client, player, player_client, other_player):
    world = add_secrets(shared_world(gm, player, other_player))
    pages = [
        *(url(name, gm) for name in ("web", "timeline", "factions")),
        f"{url('web', gm)}?on=note:{world.lotus.pk}",
        f"{url('names', gm)}?q=t",
        *(row.get_absolute_url() for row in (world.lotus, world.docks, world.sora, world.hunted)),
    ]

    def grow(count):
        for number in range(count):
            thug = write(
                gm, f"Thug {count}.{number}", "Hunts @Sora at [[The docks]] for [[Black Lotus]] of [[Nowhere]]."
            )
            factions.add_member(note=world.lotus, who=thug)
        return [len(queries_of(lambda: client.get(page))) for client in (gm_client, player_client) for page in pages]  # noqa: B023

    assert all(later <= early for early, later in zip(grow(2), grow(18), strict=True))
    web = web_of(gm, target_of(world.lotus))
    assert (len(web.nodes), web.is_cut) == (MOST_NODES, True)


@pytest.mark.parametrize("grid", [layout.PHONE, layout.LAPTOP])
@settings(max_examples=15)
@given(count=st.integers(1, MOST_NODES), data=st.data())
def test_no_two_faces_are_too_close_or_outside_the_picture(grid, count, data):
    pairs = list(combinations(range(count), 2))
    edges = data.draw(st.lists(st.sampled_from(pairs), max_size=30, unique=True)) if pairs else []

    drawn = layout.lay_out(grid, count, tuple(edges), centred=True)

    left, top, width, height = map(float, drawn.view_box.split())
    assert (drawn.points[0], len(drawn.lines)) == ((0, 0), len(edges))
    assert all(
        abs(a[0] - b[0]) >= grid.across or abs(a[1] - b[1]) >= grid.down for a, b in combinations(drawn.points, 2)
    )
    assert all(abs(x) + grid.across / 2 <= -left == width / 2 and top < y < top + height for x, y in drawn.points)


def test_the_timeline_tells_each_session_the_latest_first(gm, player, player_client, other_player):
    world = shared_world(gm, player, other_player)
    combat.end(encounter=begun(world.sora, world.gorou), by=None, winner="1")
    complicate(gm, world.sora, world.hunted)
    play(gm, {world.sora: 4}, recap="[[The docks|The harbour]] burnt.")
    write(gm, "The old war", kind="event")

    words = " ".join(strip_tags(player_client.get(url("timeline", gm)).text).split())

    told = [
        "Session 2",
        "Coming up",
        "Session 1",
        "The harbour burnt.",
        "Gorou, Sora",
        "Sora vs Gorou",
        "Complication: Hunted",
    ]
    places = [words.index(each) for each in (*told, "The warehouse fire", "Events in no session", "The old war")]
    assert places == sorted(places)
