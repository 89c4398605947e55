from uuid import uuid4

from tests.characters.factories import approved, draft
from tests.characters.pages import post, purse, url

GIFT = {"amount": 3, "what": "destiny", "reason": "Saved the noodle cart", "direction": 1}


def test_the_gm_gives_and_takes_with_a_reason(gm_client, player, player_client):
    sora = approved(player)

    post(gm_client, "adjust", sora, **GIFT)
    post(gm_client, "adjust", sora, **GIFT | {"amount": 1, "direction": -1, "reason": "Ate <i>all</i> of it"})

    page = player_client.get(url("ledger", sora)).text
    assert purse(sora) == (7, 0)
    assert "Saved the noodle cart" in page
    assert "Ate &lt;i&gt;all" in page


def test_a_gift_sent_twice_is_given_once(gm_client, player):
    sora, key = approved(player), uuid4()

    for _ in range(2):
        post(gm_client, "adjust", sora, **GIFT, once=key)

    assert purse(sora) == (8, 0)


def test_taking_too_much_is_refused_and_the_reason_stays_typed(gm_client, player):
    sora = approved(player)

    page = post(gm_client, "adjust", sora, **GIFT | {"amount": 6, "direction": -1}).text

    assert "That takes 6 Destiny, and Sora has 5." in page
    assert 'value="Saved the noodle cart"' in page


def test_a_reason_is_required_and_a_draft_has_no_ledger(gm_client, player):
    assert "Give a reason." in post(gm_client, "adjust", approved(player), **GIFT | {"reason": " "}).text
    assert "no ledger until" in post(gm_client, "adjust", draft(player), **GIFT).text
