"""Names are listed as in a dictionary, by the database and by Python alike."""

from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.rulebook.alphabet import alphabetical
from characters.models import Fighter
from characters.rules.files import write_fighter
from combat.npcs import move_lists
from combat.roster.services import add_npc
from tests.characters.factories import SORA, draft
from tests.thrash_site.hub.journal.desk import write
from thrash_site.accounts.models import User

NAMES = [
    *("adam", "Álvaro", "Ana", "Emile", "Émile", "emma", "Łukasz", "O’Neil", "Oda", "Øyvind"),
    *("Thug 2", "Thug 10", "Zed", "анна", "Борис"),
]


def test_in_python():
    assert sorted(sorted(NAMES), key=alphabetical) == NAMES


@pytest.mark.parametrize("what", ["users", "campaigns", "fighters", "npcs", "notes"])
def test_in_the_database(gm, what):
    campaign, thugs = gm.campaign, next(iter(move_lists().values()))

    def npc(name):
        campaign.npcs.filter(pk=add_npc(campaign=campaign, move_list=thugs, level=1).pk).update(name=name)

    make, rows = {
        "users": (lambda name: User.objects.create(username=name), User.objects.order_by("username")),
        "campaigns": (lambda name: Campaign.objects.create(name=name), Campaign.objects.order_by("name")),
        "fighters": (lambda name: draft(gm, name=name), Fighter.objects.all()),
        "npcs": (npc, campaign.npcs.all()),
        "notes": (lambda name: write(gm, name), campaign.notes.order_by("title")),
    }[what]
    for name in sorted(NAMES):
        make(name)

    assert [str(row) for row in rows if str(row) in NAMES] == NAMES


@pytest.mark.parametrize(("name", "written"), [("O'Neil", "o’neil"), ("Strauß", "Strauß"), ("Émile", "émile")])
def test_an_imported_sheet_finds_its_fighter_however_the_name_was_typed(player, player_client, name, written):
    draft(player, name=name)
    text = write_fighter(SORA.replace(name=written), player.rulebook)

    page = player_client.post(reverse("characters:import", args=[player.campaign_id]), {"text": text, "once": uuid4()})

    assert "Is this a newer sheet of" in page.text
