from random import Random
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.errors import Refused
from campaigns.services import change_settings
from characters.rules import Pick, Purchase, review
from characters.rules.growth import as_first_built
from characters.rules.orders import Order
from characters.services import advances, vitals
from characters.shop.items import Shop
from tests.cast import at_once
from tests.characters.factories import SORA, approved
from tests.characters.pages import fresh, give, post, purse, told, url


def buy(member, fighter, pick=None, **purchase):
    order = Order(purchase=Purchase(**purchase), pick=pick)
    return advances.buy(fighter=fighter, order=order, by=member.user, key=uuid4())


def refund_last(gm, fighter):
    advances.reverse(entry=fighter.ledger.filter(purchase__isnull=False, reversal=None).last(), by=gm.user)


@pytest.fixture
def sora(gm, player):
    """With 5 Destiny and 20 Advances."""
    fighter = approved(player)
    give(gm, fighter, advances=20)
    return fighter


def test_six_destiny_buy_an_advance_and_five_do_not(gm, player, player_client):
    sora = approved(player)
    assert "takes 6 Destiny, and Sora has 5" in told(post(player_client, "buy_advance", sora, destiny=6))

    give(gm, sora, destiny=1)
    post(player_client, "buy_advance", sora, destiny=6)

    assert purse(sora) == (0, 1)


@pytest.mark.django_db(transaction=True)
def test_two_tabs_spending_the_same_six_destiny_buy_one_advance(gm, player):
    sora = approved(player)
    give(gm, sora, destiny=1)

    results = at_once(lambda _: advances.buy_advance(fighter=sora, by=player.user, key=uuid4()), range(2))

    assert sorted(isinstance(result, Refused) for result in results) == [False, True]
    assert purse(sora) == (0, 1)


def test_a_double_tap_buys_one_advance(gm, player, player_client):
    sora, key = approved(player), uuid4()
    give(gm, sora, destiny=20)

    for _ in range(2):
        post(player_client, "buy_advance", sora, destiny=6, once=key)

    assert purse(sora) == (19, 1)


@pytest.mark.parametrize(
    ("purchase", "price"),
    [
        ({"technique": "kick"}, 1),
        ({"attribute": "will"}, 2),
        ({"trait": "stealth"}, 1),
        ({"trait": "dangerous-rival", "note": "Another twin"}, 1),
        ({"maneuver": "breakfall"}, 1),
        ({"upgrade": "accurate", "on": "kick"}, 1),
        ({"maneuver": "hurl"}, 2),
        ({"maneuver": "final-murder"}, 3),
        ({"buy_off": "poverty"}, 2),
    ],
)
def test_each_purchase_has_its_price_and_a_refund_undoes_it(gm, player, sora, purchase, price):
    before = fresh(sora).sheet

    grown = buy(player, sora, **purchase)
    assert purse(sora) == (5, 20 - price)
    assert grown.sheet != before
    assert review(grown.build, grown.rulebook).problems == ()

    refund_last(gm, sora)
    assert (purse(sora), fresh(sora).sheet, fresh(sora).build.advances) == ((5, 20), before, ())


def test_the_cap_holds_until_the_level_rises_and_then_ranks_cost_double(campaign, player, sora):
    for _ in range(2):
        buy(player, sora, technique="kick")
    with pytest.raises(Refused, match="Kick is 9; at power level 1 the most is 8"):
        buy(player, sora, technique="kick")

    change_settings(campaign=campaign, options={}, sessions_played=4)
    buy(player, sora, technique="kick")

    assert purse(sora) == (5, 16)


@pytest.mark.parametrize(
    "purchase",
    [
        {"trait": "obsession"},
        {"buy_off": "obsession"},
        {"buy_off": "spot"},
        {"maneuver": "kick"},
        {"maneuver": "nothing"},
        {"attribute": "kick"},
        {"upgrade": "accurate", "on": "hurl"},
    ],
)
def test_some_things_are_not_on_sale(player, sora, purchase):
    with pytest.raises(Refused, match="not on sale"):
        buy(player, sora, **purchase)


def test_a_new_maneuver_brings_no_free_upgrades(player, sora):
    grown = buy(player, sora, Pick(id="final-murder", name="Airmail", upgrades=("accurate",)), maneuver="hurl")

    assert grown.build.maneuvers[-1] == Pick(id="hurl", key="hurl", name="Airmail")


def test_a_longer_combo_can_be_filled_and_a_refund_empties_it_again(gm, player, player_client, sora):
    parts = {"part0": "punch", "part1": "punch", "part2": "kick"}
    order = {"upgrade": "longer-combo", "on": "combo", "shaped": 1, "ap": 6, **parts}

    post(player_client, "order", sora, then="buy", price=1, destiny=0, **order)
    combo = fresh(sora).sheet.moves["combo"]
    assert (len(combo.hits), combo.ap.total) == (3, 3)

    refund_last(gm, sora)
    assert len(fresh(sora).sheet.moves["combo"].hits) == 2


def test_more_stamina_raises_current_health_as_much(player, sora):
    vitals.set_vitals(fighter=sora, health=10, ki=4)

    grown = buy(player, sora, attribute="stamina")

    assert (grown.health, grown.ki) == (16, 6)


def test_the_preview_lists_the_numbers_that_would_change(player_client, sora):
    page = player_client.get(url("order", sora), {"attribute": "will"})

    changes = [str(change) for change in page.context["quote"].differences]
    assert changes == ["Will: 4 → 5", "Health: 36 → 39", "Ki: 24 → 28"]
    assert purse(sora) == (5, 20)


def test_buying_turns_destiny_into_the_missing_advances_at_the_price_shown(campaign, gm, player, player_client):
    sora = approved(player)
    give(gm, sora, destiny=15)
    change_settings(campaign=campaign, options={"advance_price": 7})

    stale = post(player_client, "order", sora, attribute="will", then="buy", price=2, destiny=12)
    assert "The price has changed" in stale.text

    post(player_client, "order", sora, attribute="will", then="buy", price=2, destiny=14)
    assert (purse(sora), fresh(sora).build.attributes["will"]) == ((6, 0), 5)


def test_only_the_gm_grants_a_hook_for_free(gm_client, player, player_client):
    sora, order = approved(player), {"trait": "dark-pact", "then": "grant", "price": 1, "destiny": 6}

    assert post(player_client, "order", sora, **order).status_code == 403
    post(gm_client, "order", sora, **order)

    assert (purse(sora), sora.ledger.last().reason) == ((5, 0), "Dark Pact, granted by the GM")


def test_a_refund_returns_what_was_paid_and_the_past_keeps_its_price(campaign, gm, gm_client, player):
    sora = approved(player)
    give(gm, sora, destiny=1)
    advances.buy_advance(fighter=sora, by=player.user, key=uuid4())
    change_settings(campaign=campaign, options={"advance_price": 9})

    post(gm_client, "reverse_entry", sora, 3)

    assert [row.destiny for row in sora.ledger.all()] == [5, 1, -6, 6]
    assert "already been reversed" in told(post(gm_client, "reverse_entry", sora, 3))


def test_a_reversal_that_would_overdraw_says_what_to_refund_first(gm, gm_client, player):
    sora = approved(player)
    give(gm, sora, destiny=4)
    buy(player, sora, technique="kick")

    assert "First refund no. 3 (Bought 1 Advance)" in told(post(gm_client, "reverse_entry", sora, 2))
    assert "First refund no. 4 (Kick 6 → 7)" in told(post(gm_client, "reverse_entry", sora, 3))
    assert sora.ledger.count() == 4


def test_a_refund_waits_for_whatever_depends_on_it(gm, player, sora):
    buy(player, sora, maneuver="hurl")
    hurl = sora.ledger.last()
    buy(player, sora, Pick(id="mega-attack", of="hurl"), maneuver="mega-attack")

    with pytest.raises(Refused, match="Something else depends on that"):
        advances.reverse(entry=hurl, by=gm.user)

    assert purse(sora) == (5, 15)


def test_character_points_have_their_own_prices(campaign, gm, player):
    change_settings(campaign=campaign, options={"character_points": True})
    sora = approved(player)
    give(gm, sora, destiny=5)

    buy(player, sora, attribute="will")

    assert [(row.destiny, row.advances) for row in sora.ledger.all()[2:]] == [(-9, 3), (0, -3)]


def test_a_wish_says_how_many_sessions_away_it_is_until_it_is_bought(gm, player, player_client):
    sora = approved(player)
    post(player_client, "order", sora, maneuver="final-murder", then="wish")

    assert "3 sessions away" in player_client.get(url("advances", sora)).text  # 18 Destiny, less 5, at 5 a session

    give(gm, sora, advances=3)
    buy(player, sora, maneuver="final-murder")
    assert not sora.wishes.exists()


def test_everything_in_every_aisle_has_a_preview(campaign, player_client, sora):
    change_settings(campaign=campaign, options={"weapons": True, "ultimates": True})

    for aisle in player_client.get(url("advances", sora)).context["aisles"]:
        shop = player_client.get(url("advances", sora), {"aisle": aisle}).context
        groups = [("", shop["items"])] if aisle == "upgrade" else shop["groups"]
        queries = [query for _, items in groups[:2] for _, query in items]
        assert queries, aisle
        for query in queries if aisle == "super" else queries[:2]:
            assert player_client.get(f"{url('order', sora)}?{query}").status_code == 200


@settings(max_examples=8, suppress_health_check=list(HealthCheck))
@given(seed=st.integers(0, 10**6))
def test_whatever_happens_the_ledger_adds_up_and_the_fighter_stays_legal(gm, player, seed):
    dice = Random(seed)
    sora = approved(player)
    for _ in range(20):
        try:
            roll = dice.random()
            if roll < 0.3:
                give(gm, sora, destiny=dice.randint(-8, 40))
            elif roll < 0.5:
                advances.reverse(entry=dice.choice(list(sora.ledger.all())), by=gm.user)
            else:
                shop = Shop(fresh(sora).build, sora.rulebook)
                items = [item for _, items in shop.aisle(dice.choice(list(shop.aisles()))) for item in items]
                if items:
                    advances.buy(fighter=sora, order=dice.choice(items).order, by=player.user, key=uuid4())
        except Refused:
            continue

    rows, build = list(sora.ledger.all()), fresh(sora).build
    assert purse(sora) == (sum(row.destiny for row in rows), sum(row.advances for row in rows))
    assert len(build.advances) == sora.ledger.filter(purchase__isnull=False, reversal=None).count()
    assert review(build, sora.rulebook).problems == ()
    assert as_first_built(build)[0].attributes == SORA.attributes
