import pytest
from django.urls import reverse

from campaigns.errors import Refused
from campaigns.rulebook import HouseRules
from campaigns.services import set_attendance, start_session, store_rules
from characters.services import advances
from characters.story.services import beats
from tests.cast import at_once
from tests.characters.factories import GOROU, approved, draft, npc
from tests.characters.pages import post, purse, url
from tests.characters.story.scenes import complicate, grant, offer, set_options
from tests.combat.scenes import begun, in_order, knock_out
from tests.tabs import Tab
from thrash_site.hub.sessions.services.wrap_up import Award, end_session


def wrap_up(client, campaign, number, destiny=5, **fighters):
    data = {"number": number, "destiny": destiny}
    for fighter, fields in fighters.values():
        data |= {f"{fighter.pk}-{name}": value for name, value in ({"present": "on"} | fields).items()}
    return client.post(reverse("hub:wrap_up", args=[campaign.pk]), data, follow=True)


def test_each_fighter_gets_the_usual_award_or_their_own_with_reasons(campaign, gm_client, player, other_player):
    sora, gorou, absent = approved(player), approved(other_player, GOROU), approved(player, name="Home Sick")
    own = {"destiny": 8, "reasons": ["Role-playing", "Helping out"], "note": "Brought snacks"}

    wrap_up(gm_client, campaign, 1, 4, sora=(sora, {}), gorou=(gorou, own))

    campaign.refresh_from_db()
    assert campaign.sessions_played == 1
    assert [purse(each)[0] for each in (sora, gorou, absent)] == [9, 13, 5]
    assert (gorou.ledger.last().reason, gorou.ledger.last().session) == ("Role-playing, helping out; Brought snacks", 1)
    assert advances.pace(campaign) == 6


def test_drafts_and_npcs_are_not_on_the_list(campaign, gm_client, player):
    sora = approved(player)
    draft(player)
    npc(campaign)

    page = gm_client.get(reverse("hub:wrap_up", args=[campaign.pk]))

    assert [fighter for fighter, _ in page.context["form"].rows] == [sora]


def test_the_fourth_session_raises_the_power_level(campaign, gm_client):
    pages = [wrap_up(gm_client, campaign, number).text for number in (1, 2, 3, 4)]

    assert ["reaches power level 2" in page for page in pages] == [False, False, False, True]


def test_sending_it_twice_awards_once_and_counts_one_session(campaign, gm_client, player):
    sora = approved(player)

    pages = [wrap_up(gm_client, campaign, 1, sora=(sora, {})).text for _ in range(2)]

    campaign.refresh_from_db()
    assert (campaign.sessions_played, purse(sora)) == (1, (10, 0))
    assert "Session 1 has already ended." in pages[1]


@pytest.mark.django_db(transaction=True)
def test_sending_it_twice_at_once_awards_once(campaign, gm, player):
    sora = approved(player)
    awards = {sora.pk: Award(5, "Playing")}

    results = at_once(lambda _: end_session(campaign=campaign, number=1, awards=awards, notes="", by=gm.user), range(2))

    assert sorted(isinstance(result, Refused) for result in results) == [False, True]
    assert purse(sora) == (10, 0)


def test_one_bad_number_awards_nobody_and_keeps_what_was_typed(campaign, gm_client, player, other_player):
    sora, gorou = approved(player), approved(other_player, GOROU)

    page = wrap_up(gm_client, campaign, 1, sora=(sora, {"note": "Kept this"}), gorou=(gorou, {"destiny": -2})).text

    assert "greater than or equal to 0" in page
    assert "Kept this" in page
    assert purse(sora) == (5, 0)


def test_the_timeline_keeps_each_sheet_as_it_stood_whatever_the_rules_become(
    campaign, gm_client, player, player_client
):
    sora = approved(player)
    wrap_up(gm_client, campaign, 1, sora=(sora, {}))
    post(player_client, "order", sora, technique="punch", then="buy", price=1, destiny=6)
    store_rules(locked=campaign, house=HouseRules(entries={"maneuvers": {"punch": {"damage": "9"}}}))
    wrap_up(gm_client, campaign, 2, sora=(sora, {}))

    punches = [player_client.get(url("past_sheet", sora, n)).context["sheet"].moves["punch"] for n in (0, 1, 2)]

    assert [(punch.av.total, punch.damage.total) for punch in punches] == [(10, 6), (11, 6), (11, 9)]
    stops = player_client.get(url("timeline", sora)).context["stops"]
    assert [(stop["earned"], stop["bought"]) for stop in stops] == [(5, []), (5, ["Punch 4 → 5"]), (0, [])]


def test_the_fighter_of_a_player_who_has_left_is_not_ticked(campaign, gm_client, player, other_player):
    approved(player, name="Here")
    approved(other_player, name="Gone")
    other_player.delete()

    form = gm_client.get(reverse("hub:wrap_up", args=[campaign.pk])).context["form"]

    assert {fighter.name: row["present"].value() for fighter, row in form.rows} == {"Here": True, "Gone": False}


def test_the_evening_is_listed_and_its_recap_drafted_without_a_secret(campaign, gm, gm_client, player, player_client):
    sora = approved(player)
    beats.accept_compel(beat=offer(gm, sora, "A stranger mocks her school"), by=player.user, die=4)
    knock_out(in_order(begun(sora, npc(campaign), name="Alley Brawl"), "sora", "gorou"))
    complicate(gm, sora, grant(gm, sora, secret=True), text="A mask is left at her door.")
    complicate(gm, sora, None, text="The twin is the boss.", planned=True)
    offer(gm, sora, "Never answered")

    tab = Tab(gm_client, "hub:wrap_up", campaign)

    assert tab.fields["recap"].splitlines() == [
        "Sora stepped into the ring.",
        "Sora gave in to their motivation: A stranger mocks her school.",
        "Alley Brawl: Sora vs Gorou. Sora wins in round 1.",
        "Trouble found Sora: A mask is left at her door.",
    ]
    assert "+4 Destiny" in tab.text
    home = reverse("hub:campaign_stream", args=[campaign.pk])
    pages = [tab.save(destiny=3).url, home, reverse("hub:sessions", args=[campaign.pk])]
    for seen in (player_client.get(page).text for page in pages):
        assert "A mask is left" in seen
        assert [secret for secret in ("Dark Pact", "the boss", "Never answered") if secret in seen] == []


def test_a_draft_of_a_very_long_evening_can_be_saved_as_it_is(campaign, gm, gm_client, player):
    sora = approved(player)
    for _ in range(30):
        complicate(gm, sora, None, text="trouble " * 40)

    tab = Tab(gm_client, "hub:wrap_up", campaign)

    assert tab.save(recap=tab.fields["recap"].replace("\n", "\r\n")).status_code == 302


def test_whoever_is_absent_is_not_awarded(campaign, gm, gm_client, player, other_player):
    sora, gorou = approved(player), approved(other_player, GOROU)
    session = start_session(campaign=campaign, number=1)
    set_attendance(campaign=campaign, number=1, present=[gm.user_id, player.user_id])

    Tab(gm_client, "hub:wrap_up", campaign).save(destiny=4)

    assert (purse(sora), purse(gorou)) == ((9, 0), (5, 0))
    assert set(session.attendees.all()) == {gm.user, player.user}


def test_the_cap_cuts_an_award_and_the_ledger_says_so(campaign, gm_client, player):
    set_options(campaign, destiny_cap=8)
    sora = approved(player)

    Tab(gm_client, "hub:wrap_up", campaign).save(destiny=5)

    assert (purse(sora), sora.ledger.last().reason) == ((8, 0), "Playing session 1 (2 lost to the cap of 8)")


def test_a_pure_combat_game_counts_the_session_and_pays_nothing(campaign, gm_client, player):
    set_options(campaign, pure_combat=True)
    sora = approved(player)
    tab = Tab(gm_client, "hub:wrap_up", campaign)

    tab.save({sora: {"destiny": 9}})

    campaign.refresh_from_db()
    assert "Destiny" not in tab.text
    assert (campaign.sessions_played, purse(sora)) == (1, (0, 0))


def test_the_wrap_up_warns_of_a_compel_that_a_player_has_not_answered(campaign, gm, gm_client, player):
    offer(gm, approved(player))

    assert "offers Sora a compel" in gm_client.get(reverse("hub:wrap_up", args=[campaign.pk])).text
