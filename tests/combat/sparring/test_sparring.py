from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from campaigns.rulebook import ATTRIBUTES
from characters.models import Fighter, LedgerEntry, Portrait
from characters.rules import Build
from characters.services.vitals import set_vitals
from combat import engine
from combat.engine.bots import Bot
from combat.models import Encounter, Step
from combat.services import end
from combat.sparring import services
from combat.sparring.services import GUEST, HOST, PracticeMatch
from tests.characters.factories import draft, npc
from tests.combat.autoplay.cpu import hand, let_bots_move
from tests.combat.pages import HTMX, pad_of, page, send, toast_of, url
from tests.combat.scenes import begun, destiny, do, in_order


def spar(client, campaign, **fields):
    response = client.post(reverse("combat:spar", args=[campaign.pk]), fields, headers=HTMX)
    if "HX-Redirect" not in response.headers:
        return toast_of(response)
    return Encounter.with_practice.get(pk=response.headers["HX-Redirect"].split("/")[-2])


def age(by):
    Encounter.with_practice.update(created=F("created") - by)


def test_a_whole_practice_leaves_no_mark_on_the_campaign(sora, gorou, campaign, player_client):
    set_vitals(fighter=sora, health=4, ki=1)
    real = begun(sora, gorou)  # being in a live fight is no bar
    before = list(Fighter.objects.values()), LedgerEntry.objects.count()

    fight = spar(player_client, campaign, fighter=sora.pk, opponent=f"fighter:{gorou.pk}")
    assert fight.state.fighters[HOST].health == 36
    do(in_order(fight, HOST, GUEST), HOST, "attack:kick", dig=2)
    assert fight.state.fighters[HOST].destiny == 3
    hand(fight, HOST)
    let_bots_move(fight)

    assert fight.is_over
    assert (list(Fighter.objects.values()), LedgerEntry.objects.count()) == before
    assert destiny(sora) == 5
    assert list(campaign.encounters.all()) == [real]
    for name in ("replay", "log"):
        assert "Session None" not in player_client.get(url(name, fight)).text
    assert str(fight.pk) not in player_client.get(reverse("combat:fights", args=[campaign.pk])).text


def test_the_host_chooses_the_bot_and_the_stage(sora, campaign, player_client):
    chosen = {"opponent": "start:grappler", "strength": "champion", "temperament": "turtle", "stage": "dojo"}

    response = player_client.post(reverse("combat:sparring", args=[campaign.pk]), {"fighter": sora.pk, **chosen})

    fight = Encounter.with_practice.get()
    assert response.url == fight.get_absolute_url()
    assert fight.billing == "Sora vs Mama Volcán"
    assert fight.seats.get(key=GUEST).bot == Bot("champion", "turtle")
    assert fight.state.floor


def test_an_unfinished_draft_can_spar_and_a_rematch_takes_its_latest_numbers(player, campaign, player_client):
    fighter = draft(player, Build(name="Sketch", attributes=dict.fromkeys(ATTRIBUTES, 1)))
    fight = spar(player_client, campaign, fighter=fighter.pk)
    was, foe = fight.state.sheet(HOST).health.total, fight.state.fighters[GUEST].name
    fighter.set_build(fighter.build.replace(attributes=dict.fromkeys(ATTRIBUTES, 4)))
    fighter.save()

    taps = [player_client.post(url("rematch", fight)) for _ in range(2)]

    again = Encounter.with_practice.get()
    assert {tap.url for tap in taps} == {again.get_absolute_url()}
    assert again.state.sheet(HOST).health.total > was
    assert again.state.fighters[GUEST].name == foe


def test_a_visitor_with_no_fighter_borrows_one_and_a_double_tap_is_one_fight(campaign, gm_client):
    first, second = spar(gm_client, campaign), spar(gm_client, campaign)

    assert first == second
    assert pad_of(gm_client, first, HOST).values("choice") == ["initiative"]


def test_in_practice_the_gm_is_only_a_player(campaign, gm_client):
    fight = spar(gm_client, campaign)

    assert 'id="console"' not in page(gm_client, fight)
    assert gm_client.post(url("undo", fight), {"version": fight.version}).status_code == 404
    assert gm_client.get(url("choice", fight, GUEST)).status_code == 403


def test_only_those_in_a_practice_can_open_it(campaign, gm_client, player_client, other_player_client):
    boss = npc(campaign, name="Secret Boss")
    Portrait.objects.create(fighter=boss, webp=b"a face")
    gms, players = spar(gm_client, campaign, fighter=boss.pk), spar(player_client, campaign)

    assert gm_client.get(url("portrait", gms, HOST)).content == b"a face"
    for name, *more in (["fight"], ["stream"], ["log"], ["portrait", HOST]):
        assert player_client.get(url(name, gms, *more)).status_code == 404
        assert gm_client.get(url(name, players, *more)).status_code == 404
        assert other_player_client.get(url(name, players, *more)).status_code == 404


def test_a_double_wears_the_fighters_portrait_in_the_replay(sora, campaign, player_client):
    Fighter.objects.update(portrait_version="abc")
    fight = spar(player_client, campaign, fighter=sora.pk)
    end(encounter=fight, by=None, winner=None)

    assert f"{url('portrait', fight, HOST)}?v=abc" in player_client.get(url("replay", fight)).text


def test_a_player_is_offered_no_npc_and_no_fighter_of_anothers(gorou, campaign, player_client):
    boss = npc(campaign, name="Secret Boss")

    assert "Secret Boss" not in player_client.get(reverse("combat:sparring", args=[campaign.pk])).text
    assert "no longer here" in spar(player_client, campaign, opponent=f"fighter:{boss.pk}")
    assert "not yours" in spar(player_client, campaign, fighter=gorou.pk)
    assert "Pick one of the stages" in spar(player_client, campaign, stage="the moon")
    assert not Encounter.with_practice.exists()


def test_the_gm_can_try_a_roster_npc(campaign, gm_client):
    thug = campaign.npcs.model(campaign=campaign)
    thug.set_npc(engine.Npc(name="Thug", moves=(engine.NpcMove(name="Club", ap=2, av=9, damage=5),)))
    thug.save()

    fight = spar(gm_client, campaign, opponent=f"npc:{thug.pk}")
    hand(fight, HOST)
    let_bots_move(fight)

    assert fight.is_over


def test_a_mirror_match_tells_the_two_apart(sora, campaign, player_client):
    assert spar(player_client, campaign, fighter=sora.pk, opponent=f"fighter:{sora.pk}").billing == "Sora vs Sora 2"


def test_a_practice_calls_no_one_else_and_a_real_fight_calls_first(
    sora, gorou, campaign, gm_client, player_client, other_player_client
):
    practice = spar(player_client, campaign, fighter=sora.pk, opponent=f"player:{gorou.pk}")
    roster = reverse("characters:roster", args=[campaign.pk])
    for address in (roster, campaign.get_absolute_url()):
        assert practice.get_absolute_url() not in gm_client.get(address).text

    real = begun(sora, gorou)
    seen = other_player_client.get(roster).text
    assert real.get_absolute_url() in seen
    assert practice.get_absolute_url() not in seen


def test_a_challenged_player_is_called_and_follows_the_rematch(
    sora, gorou, campaign, player_client, other_player_client
):
    fight = spar(player_client, campaign, fighter=sora.pk, opponent=f"player:{gorou.pk}")
    roster = reverse("characters:roster", args=[campaign.pk])

    assert fight.get_absolute_url() in other_player_client.get(roster).text
    assert fight.get_absolute_url() in other_player_client.get(campaign.get_absolute_url()).text
    assert fight.get_absolute_url() not in player_client.get(roster).text
    assert "has been challenged" in page(player_client, fight)
    send(other_player_client, pad_of(other_player_client, fight, GUEST), choice="initiative")
    assert "has been challenged" not in page(player_client, fight)
    assert player_client.get(url("choice", fight, GUEST)).status_code == 403

    other_player_client.post(url("rematch", fight))

    again = Encounter.with_practice.get()
    assert again.practice.host == sora.owner
    assert again.get_absolute_url() in player_client.get(url("stream", fight)).text


def test_a_bot_stands_in_until_the_challenged_player_comes(sora, gorou, campaign, player_client, other_player_client):
    fight = spar(player_client, campaign, fighter=sora.pk, opponent=f"player:{gorou.pk}")

    player_client.post(url("stand_in", fight))
    assert let_bots_move(fight) == 1
    other_player_client.post(url("take_over", fight, GUEST))

    assert fight.seats.get(key=GUEST).bot is None


def test_quitting_removes_it_with_its_log(campaign, player_client):
    fight = spar(player_client, campaign)

    assert player_client.post(url("leave_practice", fight)).url == reverse("combat:sparring", args=[campaign.pk])

    assert not Encounter.with_practice.exists()
    assert not Step.objects.exists()


def test_each_user_keeps_a_few_and_stale_ones_are_cleared(sora, gorou, player, other_player):
    real = begun(sora, gorou)
    services.start(member=other_player, match=PracticeMatch(gorou.pk, f"fighter:{sora.pk}"))
    age(services.KEPT_FOR)
    started = []
    for _ in range(services.MOST_KEPT + 1):
        started.append(services.start(member=player, match=PracticeMatch(sora.pk, f"fighter:{gorou.pk}")))
        age(timedelta(minutes=1))

    assert set(Encounter.with_practice.all()) == {real, *started[1:]}


@pytest.mark.parametrize("page_name", ["characters:sheet", "characters:build"])
def test_the_sheet_and_the_builder_have_the_button(page_name, player, campaign, player_client):
    fighter = draft(player)
    step = ["attributes"] if page_name == "characters:build" else []

    html = player_client.get(reverse(page_name, args=[campaign.pk, fighter.pk, *step])).text

    assert reverse("combat:spar", args=[campaign.pk]) in html
