"""A secret shows in no link, completion, backlink, count, gap or layout."""

from uuid import uuid4

from django.urls import reverse

from campaigns.models import GameSession
from characters.models import Hook
from tests.combat.roster.desk import on_roster
from tests.thrash_site.hub.journal.desk import change, url, without_tokens, write
from tests.thrash_site.hub.world.city import add_secrets, hook, shared_world
from thrash_site.hub.journal import factions
from thrash_site.hub.world.ties import MOST_READ


def test_secrets_change_no_byte_of_a_players_world(
    gm, gm_client, player, player_client, other_player, spectator_client
):
    world = shared_world(gm, player, other_player)
    night = GameSession(campaign=gm.campaign, number=1)
    pages = [
        *(url(name, gm) for name in ("web", "timeline", "factions", "journal")),
        reverse("story:story", args=[gm.campaign_id]),
        *(
            row.get_absolute_url()
            for row in (world.lotus, world.docks, world.tetsu, world.kiku, world.sora, world.hunted, night)
        ),
        *(
            f"{url('web', gm)}?{query}"
            for query in (f"on=note:{world.lotus.pk}", f"on=fighter:{world.sora.pk}", "name=Zanzo")
        ),
        f"{url('ties', gm)}?of=fighter:{world.sora.pk}",
        f"{url('links_to', gm)}?to=note:{world.docks.pk}",
        *(f"{url('names', gm)}?q={typed}" for typed in ("", "z", "the", "old")),
    ]

    def seen():
        return [without_tokens(client.get(page)) for client in (player_client, spectator_client) for page in pages]

    before = seen()
    add_secrets(world)
    everyone = "@Sora [[The docks]] [[Black Lotus]] [[Old Tetsu]] [[Session 1]] [[Hunted]]"
    for number in range(MOST_READ + 1):
        secret = write(
            gm, f"A plot {number}", everyone, kind="event", secret=True, fighters=[world.sora], sessions=[night]
        )
        factions.add_member(note=world.lotus, who=secret)
    write(gm, "Old Tetsu", secret=True)
    change(gm, world.kiku, body=f"{world.kiku.body}\n\n::: gm\n{everyone}\n:::")
    Hook.objects.update(gm_notes=everyone)
    factions.point_hook(hook=hook(world.sora, "The twin", secret=True, notes=everyone), at=world.kiku)
    factions.add_member(note=world.lotus, who=on_roster(gm.campaign, notes=everyone))
    factions.add_member(note=world.lotus, who=world.sora, secret=True)
    assert all("Zanzo" in gm_client.get(pages[place]).text for place in (0, 4, 5))

    assert [page for page, early, late in zip(pages * 2, before, seen(), strict=True) if early != late] == []


def test_centring_on_a_secret_is_centring_on_nothing(gm, player, player_client, other_player):
    world = add_secrets(shared_world(gm, player, other_player))
    refs = [
        f"note:{world.circle.pk}",
        f"fighter:{world.zanzo.pk}",
        f"npc:{on_roster(gm.campaign).pk}",
        f"hook:{world.debt.pk}",
    ]

    for name, argument in (("web", "on"), ("links_to", "to"), ("ties", "of")):
        answers = [player_client.get(url(name, gm), {argument: ref}) for ref in (*refs, f"note:{uuid4()}")]
        assert {(each.status_code, without_tokens(each)) for each in answers} == {(404, without_tokens(answers[-1]))}
