from characters.services import vitals
from tests.characters.factories import GOROU, approved, npc
from tests.characters.pages import fresh, give, post, purse
from tests.characters.story.scenes import set_options
from tests.combat.scenes import begun
from tests.tabs import Tab

from .evenings import moves, play


def test_a_paper_evening_writes_what_was_changed_and_nothing_else(campaign, gm, gm_client, player, other_player):
    sora, gorou = approved(player), approved(other_player, GOROU)
    tab = Tab(gm_client, "hub:paper_evening", campaign)
    give(gm, gorou, destiny=2)
    vitals.set_vitals(fighter=gorou, health=51, ki=20)

    for _ in range(2):
        tab.save({sora: {"health": 12, "ki": 0, "destiny": 1}, gorou: {"health": 40}})

    assert [(fresh(each).health, fresh(each).ki, purse(each)[0]) for each in (sora, gorou)] == [(12, 0, 1), (40, 20, 7)]
    assert moves(sora) == [("paper", -4)]


def test_one_impossible_number_saves_nothing_and_loses_nothing(campaign, gm_client, player, other_player):
    sora, gorou = approved(player), approved(other_player, GOROU)
    tab = Tab(gm_client, "hub:paper_evening", campaign)

    tab.save({sora: {"health": 37}, gorou: {"destiny": 9}})
    assert "less than or equal to 36" in tab.text
    assert purse(gorou) == (5, 0)

    tab.save({sora: {"health": 30}})
    assert (fresh(sora).health, purse(gorou)) == (30, (9, 0))


def test_a_live_fight_keeps_its_fighters_health(campaign, gm_client, player):
    sora = approved(player)
    begun(sora, npc(campaign))

    assert "Sora is in a fight" in Tab(gm_client, "hub:paper_evening", campaign).save({sora: {"health": 3}}).text


def test_a_group_carries_on_from_its_ninth_session(campaign, gm_client, player, player_client):
    sora = approved(player)

    Tab(gm_client, "hub:carry_on", campaign).save({sora: {"destiny": 2, "advances": 7}}, sessions_played=9)
    post(player_client, "order", sora, technique="kick", then="buy", price=1, destiny=0)

    campaign.refresh_from_db()
    assert (campaign.next_session, campaign.power_level) == (10, 3)
    assert (purse(sora), fresh(sora).build.techniques["kick"]) == ((2, 6), 7)


def test_a_late_joiner_is_offered_the_average_of_what_they_missed(campaign, gm, gm_client, player, other_player):
    sora, gorou = approved(player), approved(other_player, GOROU)
    play(gm, {sora: 4, gorou: 6})
    play(gm, {sora: 7})
    mika = approved(player, name="Mika")
    assert "Mika joined late and missed 12 Destiny." in gm_client.get(campaign.get_absolute_url()).text

    tab = Tab(gm_client, "hub:catch_up", campaign)
    for _ in range(2):
        tab.save()

    assert (moves(mika), purse(sora), purse(gorou)) == ([("catch-up", 12)], (16, 0), (11, 0))
    assert "joined late" not in gm_client.get(campaign.get_absolute_url()).text


def test_what_the_cap_cuts_from_a_catch_up_stays_on_offer(campaign, gm, gm_client, player):
    play(gm, {approved(player): 8})
    set_options(campaign, destiny_cap=10)
    mika = approved(player, name="Mika")

    Tab(gm_client, "hub:catch_up", campaign).save()

    assert purse(mika) == (10, 0)
    assert Tab(gm_client, "hub:catch_up", campaign).fields[f"{mika.pk}-destiny"] == "3"
