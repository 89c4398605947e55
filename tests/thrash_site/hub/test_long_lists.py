"""Lists that grow with the campaign come in pages, from the same queries however long they are."""

from django.urls import reverse
from django.utils import timezone

from characters.models import Snapshot
from characters.services import ledger
from combat.models import Encounter
from tests.characters.factories import approved
from tests.support.queries import assert_queries_bounded


def test_past_fights(gm_client, campaign):
    url = reverse("combat:fights", args=[campaign.pk])

    def add_fight(number):
        over = {"status": "over", "version": 1, "stored_state": {}, "begun": timezone.now(), "ended": timezone.now()}
        Encounter.objects.create(campaign=campaign, name=f"Bout {number}", **over)

    assert_queries_bounded(7, lambda: gm_client.get(url), add=add_fight, times=22)

    first, second = gm_client.get(url), gm_client.get(url, {"page": 2})
    assert [fight.name for page in (first, second) for fight in page.context["page"]] == [
        f"Bout {number}" for number in range(22, 0, -1)
    ]
    assert 'href="?page=2">Older' in first.text
    assert "stream/?page=2" in second.text


def test_a_fighters_past(player, player_client, campaign):
    sora = approved(player)
    url = reverse("characters:timeline", args=[campaign.pk, sora.pk])

    def add_snapshot(number):
        Snapshot.objects.create(fighter=sora, after_session=number, stored={})

    assert_queries_bounded(9, lambda: player_client.get(url), add=add_snapshot, times=32)
    ledger.record(fighter=sora, source="award", reason="Playing", by=None, destiny=4, session=3)
    ledger.record(fighter=sora, source="purchase", reason="Kick +1", by=None, purchase={"technique": "kick"}, session=3)

    first, second = (list(player_client.get(url, {"page": page}).context["stops"]) for page in (1, 2))
    assert [stop["session"] for stop in first + second] == list(range(32, -1, -1))
    assert first[-1] == {"session": 3, "earned": 4, "bought": []}
    assert second[0] == {"session": 2, "earned": 0, "bought": ["Kick +1"]}
