"""Factions, the hooks that point at them, and what prep makes of it."""

from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.models import Binned
from tests.combat.roster.desk import on_roster
from tests.thrash_site.hub.journal.desk import change, url, write
from tests.thrash_site.hub.transfer.luggage import exported, imported
from tests.thrash_site.hub.world.city import add_secrets, shared_world
from thrash_site.hub.bin.services import restore
from thrash_site.hub.journal import factions
from thrash_site.hub.journal.models import Faction, FactionMember
from thrash_site.hub.journal.services import delete_note


def shared_threads(client, gm):
    page = client.get(reverse("story:story", args=[gm.campaign_id])).text
    return " ".join(strip_tags(page.partition('id="shared-threads"')[2].partition("</section>")[0]).split())


def test_prep_says_that_two_fighters_are_hunted_by_one_syndicate(gm, gm_client, player, other_player):
    world, thugs = shared_world(gm, player, other_player), on_roster(gm.campaign)
    both = "Black Lotus Is in the story of Gorou (The debt) and Sora (Hunted)."
    gm_client.post(url("add_faction_member", gm, world.lotus.pk), {"name": thugs.name})
    gm_client.post(url("point_hook", gm, world.hunted.pk), {"name": "black lotus"})
    assert shared_threads(gm_client, gm) == ""

    for row in (world.lotus, world.kiku, thugs):
        gm_client.post(url("point_hook", gm, world.debt.pk), {"name": str(row)})
        assert both in shared_threads(gm_client, gm), row
        assert f'aria-label="Remove {row}"' in gm_client.get(world.debt.get_absolute_url()).text
        gm_client.post(url("unpoint_hook", gm, world.debt.pk), {"at": f"{'npc' if row == thugs else 'note'}:{row.pk}"})
        assert shared_threads(gm_client, gm) == ""
    assert (
        "No fighter, NPC or note is called" in gm_client.post(url("point_hook", gm, world.debt.pk), {"name": "x"}).text
    )
    assert "points at a note or an NPC" in gm_client.post(url("point_hook", gm, world.debt.pk), {"name": "Sora"}).text


def test_a_clock_moves_once_for_a_double_tap_and_stays_on_its_face(gm, gm_client, player_client):
    lotus = write(gm, "Black Lotus", kind="faction")
    factions.set_goals(note=lotus, goals="Buy the docks", size=8)

    for filled in (5, 6, 6, 9, -1):
        gm_client.post(url("faction_clock", gm, lotus.pk), {"filled": filled})

    assert Faction.objects.values_list("filled", "progress").get() == (6, {"1": [0, 6, 8]})
    factions.set_goals(note=lotus, goals="Buy the docks", size=4, shown=True)
    assert "Clock: 4 of 4" in player_client.get(lotus.get_absolute_url()).text
    assert "Clock from 0 to 6 of 8" in player_client.get(url("timeline", gm)).text


def test_goals_typed_on_two_devices_are_both_shown(gm, gm_client):
    address = url("faction_goals", gm, write(gm, "Black Lotus", kind="faction").pk)
    opened = {"size": 6, "was": gm_client.get(address).context["form"]["was"].value()}
    gm_client.post(address, opened | {"goals": "Buy the docks"})

    clash = gm_client.post(address, opened | {"goals": "Burn the docks"})

    assert all(words in clash.text for words in ("Buy the docks", "Burn the docks", "changed on another screen"))
    gm_client.post(address, clash.context["form"].data)
    assert Faction.objects.get().goals == "Burn the docks"


def test_a_faction_travels_whole_and_comes_back_from_the_bin(gm, player, other_player):
    world = add_secrets(shared_world(gm, player, other_player))

    def lotus_in(campaign):
        note = campaign.notes.get(title="Black Lotus")
        members = [(str(each), each.role, each.secret) for each in note.members.all()]
        return note.faction.goals, note.faction.progress, members, [str(each) for each in note.hooks.all()]

    before = lotus_in(gm.campaign)
    assert (len(before[2]), before[3]) == (3, ["Hunted"])
    assert lotus_in(imported(exported(gm.campaign), gm.user)) == before
    delete_note(member=gm, note=world.lotus, seen=world.lotus.stamp)
    restore(binned=Binned.objects.get())
    assert lotus_in(gm.campaign) == before


def test_a_secret_faction_in_the_bin_does_not_stand_in_a_players_way(gm, player):
    cook, circle = write(player, "The cook"), write(gm, "The Inner Circle", kind="faction", secret=True)
    factions.add_member(note=circle, who=cook)
    delete_note(member=player, note=cook, seen=cook.stamp)
    delete_note(member=gm, note=circle, seen=circle.stamp)

    restore(binned=Binned.objects.get(title="The cook"))

    assert (gm.campaign.notes.get(), FactionMember.objects.count()) == (cook, 0)


def test_a_note_that_stops_being_a_faction_keeps_its_members_for_later(gm, player):
    lotus = write(gm, "Black Lotus", kind="faction")
    factions.add_member(note=lotus, who=write(gm, "Kiku"))

    change(player, lotus, kind="other")
    assert not factions.memberships(gm).exists()
    change(gm, lotus, kind="faction")
    assert factions.memberships(gm).count() == 1
