from django.urls import reverse

from combat import services
from combat.services import FighterPick
from tests.characters.factories import npc
from tests.combat.console.desk import correct, undo
from tests.combat.scenes import begun, do, in_order, knock_out, set_value
from tests.support.queries import assert_queries_bounded, queries_of


def page_of(client, fighter):
    return client.get(reverse("combat:career", args=[fighter.campaign_id, fighter.pk]))


def career_of(client, fighter):
    return page_of(client, fighter).context["career"]


def test_a_knock_out_counts_until_it_is_undone(player_client, fight, sora, gorou):
    knock_out(fight)
    hers, his = career_of(player_client, sora), career_of(player_client, gorou)
    assert (hers.won, hers.knock_outs, hers.perfects, hers.moves) == (1, 1, 1, [("Kick", 7)])
    assert (his.lost, his.taken) == (1, 7)

    undo(fight)
    assert "No fights yet" in page_of(player_client, sora).text

    services.end(encounter=fight, by=None, winner="2")
    hers = career_of(player_client, sora)
    assert (hers.won, hers.lost, hers.dealt) == (0, 1, 0)


def test_a_last_blow_that_is_played_again_counts_once(gm_client, fight, sora):
    set_value(fight, "gorou", "health", 1)
    do(fight, "sora", "attack:kick", roll=10)
    do(fight, "gorou", "take")
    assert career_of(gm_client, sora).dealt == 7

    correct(gm_client, fight, "sora", 4)

    career = career_of(gm_client, sora)
    assert (career.won, career.dealt, career.knock_outs) == (1, 7, 1)


def test_a_boss_who_never_came_out_has_no_fight_to_their_name(gm_client, player_client, campaign, sora, gorou):
    boss = npc(campaign, name="Nightshade")
    services.end(encounter=begun(sora, gorou, FighterPick(boss, 2, hidden=True)), by=None, winner="2")

    assert career_of(gm_client, boss).fights == 0
    assert page_of(player_client, boss).status_code == 404
    assert "Nightshade" not in page_of(player_client, gorou).text


def test_a_longer_career_takes_no_more_queries_and_reads_no_log(player_client, campaign, sora, gorou):
    def add_win(number):
        knock_out(in_order(begun(sora, gorou), "sora", "gorou"))
        services.restore_after_fights(campaign=campaign)

    def career():
        return career_of(player_client, sora)

    assert_queries_bounded(12, career, add=add_win)
    assert career().streak == 3
    assert not any("combat_step" in sql for sql in queries_of(career))
