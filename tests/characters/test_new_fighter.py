from uuid import uuid4

from django.urls import reverse

from characters.models import Fighter
from characters.rules import review
from tests.characters.factories import approved, npc
from tests.characters.pages import fresh, post, told, url
from tests.support.queries import assert_queries_bounded


def start(client, campaign, start, **data):
    return client.post(reverse("characters:new", args=[campaign.pk]), {"once": uuid4(), "start": start, **data})


def test_building_from_scratch_opens_the_builder_on_a_saved_draft(campaign, player, player_client):
    response = start(player_client, campaign, "scratch", name="Ayame")

    ayame = Fighter.objects.get()
    assert (ayame.name, ayame.owner, ayame.approved) == ("Ayame", player.user, None)
    assert response.url == url("build", ayame, "concept")


def test_a_quick_start_is_legal_at_the_campaigns_level(campaign, player_client):
    campaign.sessions_played = 8
    campaign.save()

    start(player_client, campaign, "grappler")

    fighter = Fighter.objects.get()
    assert sum(fighter.build.attributes.values()) == 30
    assert review(fighter.build, fighter.rulebook).problems == ()


def test_a_random_fighter_keeps_the_name_that_was_typed(campaign, player_client):
    start(player_client, campaign, "random", name="Lucky")

    assert Fighter.objects.get().build.maneuvers
    assert Fighter.objects.get().name == "Lucky"


def test_a_double_tap_makes_one_fighter(campaign, player_client):
    key = uuid4()

    first, second = (start(player_client, campaign, "scratch", once=key) for _ in range(2))

    assert Fighter.objects.count() == 1
    assert first.url == second.url


def test_a_swordsman_is_not_offered_without_weapons(campaign, player_client):
    response = start(player_client, campaign, "swordsman")

    assert "this campaign has none" in response.text
    assert not Fighter.objects.exists()


def test_a_player_cannot_make_an_npc(campaign, player, player_client):
    start(player_client, campaign, "scratch", whose="npc")

    assert (Fighter.objects.get().is_npc, Fighter.objects.get().owner) == (False, player.user)


def test_the_first_player_to_claim_the_gms_fighter_gets_it(
    campaign, gm_client, player, player_client, other_player_client
):
    start(gm_client, campaign, "boxer", whose="unclaimed")
    boxer = Fighter.objects.get()

    post(player_client, "claim", boxer)
    late = post(other_player_client, "claim", boxer)

    assert fresh(boxer).owner == player.user
    assert "Someone else has claimed" in told(late)


def test_to_a_player_an_npc_does_not_exist(campaign, gm_client, player_client):
    boss = npc(campaign, name="The Chairman")
    lists = [
        reverse(name, args=[campaign.pk]) for name in ("characters:roster", "characters:roster_stream", "hub:campaign")
    ]

    assert "The Chairman" in gm_client.get(lists[0]).text
    for page in lists:
        assert b"The Chairman" not in player_client.get(page).getvalue()
    for page in (url("sheet", boss), url("sheet_stream", boss), url("pdf", boss, "a4"), url("export", boss, "json")):
        assert player_client.get(page).status_code == 404
    assert post(player_client, "claim", boss).status_code == 404


def test_the_roster_takes_the_same_queries_for_any_number(campaign, player, player_client):
    def roster():
        return player_client.get(reverse("characters:roster", args=[campaign.pk]))

    assert_queries_bounded(5, roster, add=lambda number: approved(player, name=f"Sora {number}"))
    assert "Sora 3" in roster().text
