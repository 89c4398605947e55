"""The main pages take a bounded number of queries, however long the campaign has run."""

from uuid import uuid4

from django.urls import reverse

from characters.checks import services as checks
from combat import services as combat
from tests.characters.factories import GOROU, approved, npc
from tests.characters.story.scenes import ask, complicate, offer, rival
from tests.combat.scenes import begun
from tests.combat.tournaments.organiser import announced, typed
from tests.support.queries import queries_of
from tests.thrash_site.hub.journal.desk import write
from tests.thrash_site.hub.sessions.evenings import play

# The most queries for the GM and for a player. Three of them are the session, the user and the membership.
CAMPAIGN_PAGES = {
    "hub:campaign": (13, 11),
    "hub:campaign_stream": (26, 24),
    "characters:roster": (5, 5),
    "characters:checks": (13, 13),
    "characters:campaign_ledger": (9, 9),
    "story:story": (12, 10),
    "hub:factions": (7, 7),
    "hub:web": (29, 26),
    "hub:timeline": (19, 19),
    "combat:fights": (7, 6),
    "combat:tournaments": (4, 4),
    "hub:sessions": (14, 14),
    "hub:journal": (7, 7),
    "hub:search": (20, 20),
    "hub:rules": (4, 4),
    "hub:print": (9, 7),
    "campaigns:members": (7, 5),
}
FIGHTER_PAGES = {
    "characters:sheet": (10, 10),
    "characters:ledger": (9, 9),
    "characters:advances": (8, 8),
    "characters:timeline": (9, 9),
    "story:fighter_story": (12, 12),
    "combat:career": (12, 12),
}


def play_an_evening(gm, player, sora):
    """A new fighter, and one of everything that the pages list."""
    campaign = gm.campaign
    pupil = approved(player, name=f"Pupil {campaign.next_session}")
    rival(pupil).npcs.add(npc(campaign))
    for fighter in (sora, pupil):
        complicate(gm, fighter, rival(fighter))
        complicate(gm, fighter, rival(fighter), planned=True)
        offer(gm, fighter)
        attempt = checks.Attempt(fighter, "agility", die=5)
        checks.start(member=gm, task=checks.Task(purpose="Climb", target=12), attempt=attempt, key=uuid4())
    ask(rival(pupil))
    foe = approved(player, GOROU, name=f"Foe {campaign.next_session}")
    combat.end(encounter=begun(sora, foe), by=None, winner="1")
    typed(announced(sora, foe), "1-1", 1)
    session = play(gm, {sora: 4, pupil: 4}, recap="Harbour Cup went to Sora.")
    write(player, "Sora's diary", fighters=[sora, pupil], sessions=[session])
    campaign.refresh_from_db()


def test_the_main_pages_stay_within_their_bounds_as_the_campaign_grows(gm, gm_client, player, player_client):
    sora = approved(player)
    urls = {route: reverse(route, args=[gm.campaign_id]) for route in CAMPAIGN_PAGES}
    urls |= {route: reverse(route, args=[gm.campaign_id, sora.pk]) for route in FIGHTER_PAGES}
    urls["hub:search"] += "?q=sora"
    visitors = {"GM": gm_client, "player": player_client}

    def count(client, url):
        assert client.get(url).status_code == 200, url  # the first search brings the index up to date
        return len(queries_of(lambda: client.get(url)))

    def counts():
        return {(route, who): count(client, url) for route, url in urls.items() for who, client in visitors.items()}

    play_an_evening(gm, player, sora)
    early = counts()
    play_an_evening(gm, player, sora)
    play_an_evening(gm, player, sora)
    later = counts()

    pages = CAMPAIGN_PAGES | FIGHTER_PAGES
    bounds = {(route, who): most for route, pair in pages.items() for who, most in zip(visitors, pair, strict=True)}
    assert {page: (early[page], later[page]) for page in later if later[page] > early[page]} == {}
    assert {page: early[page] for page in early if early[page] > bounds[page]} == {}
