"""Lists that grow with the campaign come in pages, from the same queries however long they are."""

from django.urls import reverse
from django.utils import timezone

from characters.models import Snapshot
from characters.services import ledger
from combat.models import Encounter
from tests.characters.factories import approved
from tests.thrash_site.hub.sessions.evenings import play


def test_past_fights(gm_client, campaign, django_assert_num_queries):
    url = reverse("combat:fights", args=[campaign.pk])

    for numbers in (range(1, 2), range(2, 23)):
        for number in numbers:
            over = {
                "status": "over",
                "version": 1,
                "stored_state": {},
                "begun": timezone.now(),
                "ended": timezone.now(),
            }
            Encounter.objects.create(campaign=campaign, name=f"Bout {number}", **over)
        with django_assert_num_queries(7):
            first = gm_client.get(url)

    second = gm_client.get(url, {"page": 2})
    assert [fight.name for page in (first, second) for fight in page.context["page"]] == [
        f"Bout {number}" for number in range(22, 0, -1)
    ]
    assert 'href="?page=2">Older' in first.text
    assert "stream/?page=2" in second.text


def test_a_fighters_past(player, player_client, campaign, django_assert_num_queries):
    sora = approved(player)
    url = reverse("characters:timeline", args=[campaign.pk, sora.pk])

    for numbers in (range(1, 2), range(2, 33)):
        Snapshot.objects.bulk_create(Snapshot(fighter=sora, after_session=number, stored={}) for number in numbers)
        with django_assert_num_queries(9):
            player_client.get(url)
    ledger.record(fighter=sora, source="award", reason="Playing", by=None, destiny=4, session=3)
    ledger.record(fighter=sora, source="purchase", reason="Kick +1", by=None, purchase={"technique": "kick"}, session=3)

    first, second = (list(player_client.get(url, {"page": page}).context["stops"]) for page in (1, 2))
    assert [stop["session"] for stop in first + second] == list(range(32, -1, -1))
    assert first[-1] == {"session": 3, "earned": 4, "bought": []}
    assert second[0] == {"session": 2, "earned": 0, "bought": ["Kick +1"]}


def test_the_campaigns_home(gm, gm_client, player, campaign, django_assert_num_queries):
    sora = approved(player)

    for sessions in (1, 3):
        for _ in range(sessions):
            play(gm, {sora: 6})
        with django_assert_num_queries(16):
            gm_client.get(campaign.get_absolute_url())
