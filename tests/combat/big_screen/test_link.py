"""What the link opens, and for whom."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.services import change_settings
from characters.models import Fighter, Portrait
from combat import services
from combat.big_screen.services import switch_on
from combat.engine import gm_actions as gm
from combat.models import Encounter, ScreenLink
from combat.services import FighterPick
from tests.characters.factories import approved, draft, npc
from tests.combat.console.desk import bring_in, rule, undo
from tests.combat.floor.stagehands import begin, planned
from tests.combat.scenes import begun, direct, do, in_order, knock_out
from tests.combat.tournaments.organiser import announced
from tests.support.queries import queries_of


@pytest.fixture
def link(campaign):
    return switch_on(campaign=campaign)


def url(name, link, *more):
    return reverse(f"big_screen:{name}", args=[link.token, *more])


def sent(client, link):
    return client.get(url("screen", link)).text + client.get(url("stream", link)).text


def test_a_campaign_has_one_link_and_an_old_page_cannot_revoke_the_next(gm_client, client, campaign):
    make, revoke = (reverse(f"big_screen:{name}", args=[campaign.pk]) for name in ("switch_on", "revoke"))
    gm_client.post(make), gm_client.post(make)
    old = ScreenLink.objects.get()
    gm_client.post(revoke, {"token": old.token})
    gm_client.post(make)
    gm_client.post(revoke, {"token": old.token})

    assert client.get(url("screen", ScreenLink.objects.get())).status_code == 200
    assert client.get(url("screen", old)).status_code == 404
    assert client.get(url("stream", old)).text.startswith(f'event: leave\ndata: {{"url":"{url("screen", old)}"')


def test_it_follows_the_campaign(client, link, campaign, player, sora, gorou):
    def on():
        return client.get(url("screen", link)).text

    npc(campaign, name="Nightshade"), draft(player, name="Unfinished")
    plan = services.prepare(campaign=campaign, picks=[FighterPick(sora, 1), FighterPick(gorou, 2)], name="Ambush")
    assert "lobby-scene" in on()
    assert [name for name in ("Sora", "Nightshade", "Unfinished", "Ambush") if name in on()] == ["Sora"]

    fight = services.begin(encounter=plan, by=None)
    assert "versus-scene" in on()
    knock_out(in_order(fight, "sora", "gorou"))
    assert "finale-scene" in on()

    Encounter.objects.update(ended=timezone.now() - timedelta(minutes=1))
    assert "Last fight: Sora wins in round 1." in on()
    assert "<b>1</b> won" in on()
    undo(fight)
    assert "ring-scene" in on()


def test_not_a_byte_changes_while_the_gm_plots(gm_client, link, campaign, sora, gorou):
    """Not even on the GM's own laptop."""
    fight = in_order(begin(planned(sora, gorou)), "sora", "gorou")
    do(fight, "sora", "attack:ki-blast", roll=4, on="gorou")
    before = sent(gm_client, link)

    bring_in(gm_client, fight, npc(campaign, name="Nightshade"), shown="hidden", side=3)
    rule(gm_client, fight, "nightshade", health=40, modifier="Cloaked")
    rule(gm_client, fight, "nightshade", leave="on")
    undo(fight)

    assert fight.state.fighters["nightshade"].health == 40
    assert "token-gorou" in before
    assert sent(gm_client, link) == before


def test_a_hidden_total_stays_hidden_until_the_answer(client, link, campaign, sora, gorou):
    change_settings(campaign=campaign, options={"hidden_totals": True})
    sora.campaign.refresh_from_db()
    fight = in_order(begun(sora, gorou), "sora", "gorou")
    do(fight, "sora", "attack:kick", roll=6)
    assert "Die: 6" not in sent(client, link)
    assert "Total </span>17" not in sent(client, link)

    do(fight, "gorou", "defend:block", roll=1)
    assert "Die: 6" in sent(client, link)


def test_its_bracket_has_the_players_portraits(client, link, campaign, sora):
    boss = npc(campaign)
    Fighter.objects.update(portrait_version="abc")
    announced(sora, boss)

    page = client.get(link.get_absolute_url()).text

    assert f"{url('roster_face', link, sora.pk)}?v=abc" in page
    assert str(boss.pk) not in page


def test_it_gives_only_the_faces_that_are_on_it(client, link, campaign, other_campaign, sora, gorou):
    boss, other = npc(campaign, name="Nightshade"), switch_on(campaign=other_campaign)
    for fighter in (sora, boss):
        Portrait.objects.create(fighter=fighter, webp=fighter.name.encode())
    fight = begun(sora, gorou, FighterPick(boss, 2, hidden=True))

    assert client.get(url("roster_face", link, sora.pk)).content == b"Sora"
    refused = [("roster_face", link, boss.pk), ("fighting_face", link, "nightshade"), ("roster_face", other, sora.pk)]
    assert {client.get(url(*each)).status_code for each in refused} == {404}
    direct(fight, gm.Hide(on="nightshade", hidden=False))
    assert client.get(url("fighting_face", link, "nightshade")).content == b"Nightshade"
    link.delete()
    assert client.get(url("fighting_face", link, "sora")).status_code == 404


def test_more_fighters_take_no_more_queries(client, link, player, sora, gorou):
    def queries():
        client.get(url("stream", link))  # the fight's sheets are read once
        return len(queries_of(lambda: client.get(url("stream", link))))

    small_lobby, more = queries(), [approved(player, name=f"Pupil {n}") for n in range(4)]
    assert queries() <= small_lobby
    begun(sora, gorou)
    duel = queries()
    begun(*more)
    assert queries() <= duel
