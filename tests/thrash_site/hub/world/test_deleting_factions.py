"""A player may delete a faction that they began, but not what the GM hid in it."""

from tests.thrash_site.hub.journal.desk import write
from thrash_site.hub.journal import factions, services


def test_hidden_goals_and_members_stay_with_the_gm(gm, player):
    lotus = write(player, "Black Lotus", kind="faction")
    factions.set_goals(note=lotus, goals="Rig the tournament")
    factions.set_clock(note=lotus, filled=4)
    factions.add_member(note=lotus, who=write(gm, "Tetsu"), role="Spy", secret=True)
    factions.add_member(note=lotus, who=write(gm, "Kiku"), role="Treasurer")

    services.delete_note(member=player, note=lotus, seen=lotus.stamp)

    kept = gm.campaign.notes.get(secret=True)
    assert kept.body == "Goals, with the clock at 4 of 6:\nRig the tournament\n\n- [[Tetsu]] Spy"
