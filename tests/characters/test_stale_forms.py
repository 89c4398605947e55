"""Forms that pay or spend, sent after Back, by a second person, or after what they showed has changed."""

from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.services import change_settings
from characters.checks import services as checks
from characters.checks.services import Attempt, Task
from characters.models import Check
from characters.services import advances
from tests.cast import client_for
from tests.characters.factories import GOROU, SORA, approved
from tests.characters.pages import fresh, give, post, purse, told, url
from tests.characters.story.scenes import rival, set_numbers
from tests.tabs import Page, Tab
from tests.thrash_site.hub.sessions.evenings import moves, play
from tests.thrash_site.modules.switching import switch

NEW_ROW = "ledger has a new row"


@pytest.fixture
def sora(player):
    return approved(player)


@pytest.fixture
def both_gms(gm_client, co_gm):
    return gm_client, client_for(co_gm.user)


def kick(client, fighter):
    return Page(client, f"{url('order', fighter)}?technique=kick", url("order", fighter))


def test_two_gms_pay_one_catch_up(campaign, gm, player, sora, both_gms):
    play(gm, {sora: 6})
    mika = approved(player, name="Mika")
    first, second = (Tab(client, "hub:catch_up", campaign) for client in both_gms)

    first.save()
    second.save()

    assert moves(mika) == [("catch-up", 6)]
    assert "from Gwen: “Catching up with the table” (+6 Destiny)" in second.text
    second.save({mika: {"destiny": 1}})
    assert moves(mika) == [("catch-up", 6), ("catch-up", 1)]


def test_two_gms_give_one_gift_unless_the_second_insists(sora, both_gms):
    first, second = (Page(client, url("ledger", sora), url("adjust", sora)) for client in both_gms)
    gift = {"amount": 3, "what": "destiny", "reason": "The noodle cart", "direction": 1}

    first.save(**gift)

    assert NEW_ROW in second.save(**gift).text
    assert purse(sora) == (8, 0)
    second.save(**gift)
    assert purse(sora) == (11, 0)


def test_another_gift_after_back_is_not_dropped_in_silence(gm_client, sora):
    tab = Page(gm_client, url("ledger", sora), url("adjust", sora))
    gift = {"amount": 3, "what": "destiny", "reason": "The noodle cart", "direction": 1}
    tab.save(**gift)

    assert NEW_ROW in tab.save(**gift | {"amount": 1}).text
    tab.save(**gift | {"amount": 1})
    assert purse(sora) == (9, 0)


def test_two_gms_bring_in_one_complication(campaign, sora, both_gms):
    first, second = (Tab(client, "story:complicate", campaign, sora.pk) for client in both_gms)

    first.save(text="The harbour floods.", weight=3)

    assert NEW_ROW in second.save(text="The harbour floods.", weight=3).text
    assert purse(sora) == (8, 0)


def test_a_paper_evening_does_not_pay_back_what_was_spent_since(campaign, player, sora, both_gms):
    first, second = (Tab(client, "hub:paper_evening", campaign) for client in both_gms)
    first.save({sora: {"destiny": 11}})
    advances.buy_advance(fighter=sora, by=player.user, key=uuid4())

    assert NEW_ROW in second.save({sora: {"destiny": 11}}).text
    assert purse(sora) == (5, 1)


def test_a_paper_evening_changed_after_back_is_not_dropped_in_silence(campaign, gm_client, sora):
    tab = Tab(gm_client, "hub:paper_evening", campaign)
    tab.save({sora: {"destiny": 11}})

    assert "these changes are not saved" in tab.save({sora: {"destiny": 10}}).text
    tab.save()
    assert purse(sora) == (10, 0)


def test_back_and_buy_it_says_that_nothing_was_bought(gm, player_client, sora):
    give(gm, sora, advances=5)
    tab = kick(player_client, sora)
    assert "has grown" in player_client.get(tab.save(then="buy").url).text

    page = player_client.get(tab.save(then="buy").url).text

    assert ("bought already" in page, "has grown" in page, purse(sora)) == (True, False, (5, 4))


def test_a_player_and_the_gm_buy_one_rank(gm, gm_client, player_client, sora):
    give(gm, sora, advances=5)
    first, second = kick(player_client, sora), kick(gm_client, sora)

    first.save(then="buy")

    assert NEW_ROW in second.save(then="buy").text
    assert (purse(sora), fresh(sora).build.techniques["kick"]) == ((5, 4), 7)


def test_a_player_and_the_gm_buy_one_advance(gm, gm_client, player_client, sora):
    give(gm, sora, destiny=15)
    first, second = (Page(each, url("advances", sora), url("buy_advance", sora)) for each in (player_client, gm_client))

    first.save()

    assert NEW_ROW in told(second.save())
    assert purse(sora) == (14, 1)


def test_the_dojo_sells_once_to_two_tabs_and_after_back(campaign, gm, gm_client, player, player_client):
    switch(campaign, "dojo")
    sora = approved(player, SORA.replace(techniques={"punch": 6, "focus": 6}))
    give(gm, sora, advances=9)
    progress, learn = (reverse(f"dojo:{name}", args=[campaign.pk, sora.pk]) for name in ("progress", "learn"))
    Page(player_client, progress, learn).save(item="art-chi", price=3, destiny=0)
    first, second = (Page(client, progress, learn) for client in (player_client, gm_client))
    rank = {"item": "rank:art-chi", "price": 1, "destiny": 0}

    first.save(**rank)

    assert NEW_ROW in told(second.save(**rank))
    assert "bought already" in told(first.save(**rank))
    assert purse(sora) == (5, 5)


def test_the_last_rank_is_refunded_first(campaign, gm, gm_client, player_client, sora):
    change_settings(campaign=campaign, options={}, sessions_played=4)
    give(gm, sora, advances=4)
    for _ in range(3):
        kick(player_client, sora).save(then="buy")

    assert "First refund no. 5 (Kick 8 → 9)" in told(post(gm_client, "reverse_entry", sora, 4))
    assert (purse(sora), fresh(sora).build.techniques["kick"]) == ((5, 0), 9)

    for number, after in ((5, ((5, 2), 8)), (4, ((5, 3), 7))):
        post(gm_client, "reverse_entry", sora, number)
        assert (purse(sora), fresh(sora).build.techniques["kick"]) == after


def test_aid_costs_no_more_than_the_form_showed(campaign, player_client, sora):
    tab = Tab(player_client, "story:ask_for_aid", campaign, rival(sora).pk)
    set_numbers(campaign, aid_hint=3)

    assert "That costs 3 Destiny now, not 1." in tab.save(text="Where is she?").text
    assert purse(sora) == (5, 0)
    tab.save()
    assert purse(sora) == (2, 0)


def test_a_player_and_the_gm_ask_for_aid_once(campaign, gm_client, player_client, sora):
    first, second = (Tab(each, "story:ask_for_aid", campaign, rival(sora).pk) for each in (player_client, gm_client))

    first.save(text="Where is she?")

    assert NEW_ROW in second.save(text="Where is she?").text
    assert purse(sora) == (4, 0)


def test_turn_it_spends_nothing_once_a_helper_has_turned_it(campaign, player, player_client, other_player, sora):
    task = Task(Check.Kind.COOPERATIVE, target=10)
    check = checks.start(member=player, task=task, attempt=Attempt(sora, "agility", die=2), key=uuid4())
    assert '{"destiny": 1, "to_turn": true}' in player_client.get(reverse("characters:checks", args=[campaign.pk])).text
    helper = Attempt(approved(other_player, GOROU), "will", die=10)
    checks.join(member=other_player, check=check, attempt=helper, key=uuid4())

    dig = reverse("characters:dig_deep", args=[campaign.pk, check.rolls.first().pk])
    response = player_client.post(dig, {"destiny": 1, "seen": 0, "to_turn": "true"})

    assert ("Nothing was spent" in told(response), purse(sora)) == (True, (5, 0))
