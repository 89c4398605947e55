import re

from django.test import Client

from campaigns.models import Campaign
from characters.models import Beat
from characters.rules import review
from characters.services import ledger
from combat import services as combat
from thrash_site.hub.demo.campaign import seed
from thrash_site.hub.scenes.models import Scene


def test_the_demo_has_four_legal_fighters_a_past_and_a_fight_ready_to_begin(db):
    links = seed()

    campaign = Campaign.objects.get()
    cast = list(campaign.fighters.in_play())
    assert [review(each.build, each.rulebook).problems for each in cast] == [()] * 4
    assert {(each.health_lost, len(each.build.advances)) for each in cast} == {(0, 2)}
    assert min(ledger.balance(each).destiny for each in cast) == 5
    assert (campaign.sessions_played, campaign.encounters.filter(status="over").count()) == (2, 2)
    assert (campaign.upcoming.title, campaign.tournaments.get().is_running) == ("Up on the Roof", True)
    assert "owed two wheels" in campaign.notes.get(secret=False).body
    assert campaign.notes.get(title="The Host", secret=True).sessions == [3]
    played = [[scene.is_played for scene in Scene.objects.on_sheet(campaign, number)] for number in (2, 3, 4)]
    assert played == [[True] * 5, [False] * 4, [False] * 4]
    told = Beat.objects.values_list("session", "kind", "state")
    assert list(told) == [
        (1, "compel", "done"),
        (2, "complication", "done"),
        (3, "aid", "asked"),
        (3, "complication", "planned"),
    ]
    assert combat.begin(encounter=campaign.encounters.get(name="Rooftop Tag Match"), by=None).is_live

    assert len(links) == 5
    for _, path in links:
        visitor = Client()
        home = visitor.get(path, follow=True).text
        assert "Midnight Circuit" in home

    second_click = re.search(r'hx-post="([^"]+)"[^>]*>Spar now', home)[1]
    assert "rolls initiative" in visitor.post(second_click, follow=True).text
