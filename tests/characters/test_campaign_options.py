"""The builder, the shop and the sheet at tables that do not play by the defaults."""

import pytest

from campaigns.services import change_settings
from characters.printing.documents import sheet_context
from characters.rules import review
from tests.characters.factories import SORA, approved, draft, npc
from tests.characters.pages import command, fresh, give, post, purse, url
from tests.thrash_site.hub.house_rules.desk import set_house_rules


def play_with(member, **options):
    member.campaign = change_settings(campaign=member.campaign, options=options)


@pytest.mark.parametrize(
    ("banned", "order", "aisle"),
    [
        ("traits/spot", {"trait": "spot"}, "skill"),
        ("maneuvers/dive-kick", {"upgrade": "accurate", "on": "dive-kick"}, "upgrade"),
    ],
)
def test_what_is_banned_after_it_was_taken_cannot_grow(campaign, gm, player, player_client, banned, order, aisle):
    sora = approved(player)
    give(gm, sora, advances=1)
    set_house_rules(campaign, banned=[banned])

    page = post(player_client, "order", sora, then="buy", price=1, destiny=0, **order)

    assert purse(sora) == (5, 1)
    assert "The GM has banned" in page.context["refusal"]
    shop = player_client.get(url("advances", sora), {"aisle": aisle, "on": order.get("on", "")}).context
    groups = [("", shop["items"])] if aisle == "upgrade" else shop["groups"]
    (item,) = (it for _, items in groups for it, _ in items if it.order == page.context["order"])
    assert "The GM has banned" in item.why_not


def test_the_shop_marks_a_move_that_the_fighter_has(player, player_client):
    page = player_client.get(url("advances", approved(player)), {"aisle": "support"})

    assert page.text.count("Yours already") == 1


def test_minimums_are_for_players_and_not_for_npcs(gm, gm_client):
    play_with(gm, least_skills=3, least_hooks=1)

    assert gm_client.get(url("sheet", npc(gm.campaign))).context["problems"] == []
    assert "at least 3 skills" in gm_client.get(url("sheet", draft(gm))).text


def test_each_groove_shows_its_price(player, player_client):
    play_with(player, own_groove=True)
    sora = draft(player, groove="alpha")

    page = player_client.get(url("build", sora, "concept")).text

    assert "Costs 14 support traits" in page
    assert "Gives 6 support traits" in page
    assert "the groove alone costs 1 more than you have" in page


def test_alpha_points_out_its_free_moves_until_they_are_taken(player, player_client):
    play_with(player, groove="alpha")
    sora = draft(player)
    gifts = "Mega-Attack, Super Counter (an upgrade)"
    assert gifts in player_client.get(url("build", sora, "maneuvers")).text
    assert gifts in player_client.get(url("advances", approved(player))).text

    command(player_client, sora, "take", id="mega-attack")
    command(player_client, sora, "add-upgrade", key="dive-kick", id="super-counter")

    assert "not taken yet" not in player_client.get(url("build", sora, "maneuvers")).text


def test_soul_says_how_supers_work_without_a_bar_and_names_each_banned_move(player, player_client):
    play_with(player, groove="soul")

    page = player_client.get(url("build", draft(player), "foci"))

    assert "Presence + Focus check" in page.text
    assert [each.message[:14] for each in page.context["problems"]] == ["Ki Blast is no", "Festival Night"]


def test_a_newcomer_keeps_the_campaigns_groove_when_players_may_later_choose(player):
    sora = draft(player, groove="alpha")

    play_with(player, own_groove=True)

    assert fresh(sora).build.groove == "classic"


def test_character_points_are_priced_in_the_builder_and_named_everywhere(gm, gm_client):
    play_with(gm, character_points=True)

    assert "A special or a super costs 6 points" in gm_client.get(url("build", draft(gm), "maneuvers")).text
    assert ">Character points</option>" in gm_client.get(url("ledger", approved(gm))).text
    assert sheet_context(SORA, gm.campaign.rulebook)["savings"] == "Points"


def test_a_flaw_is_on_offer_to_a_fighter_who_has_overspent(campaign, player, player_client):
    sora = draft(player, traits=[{"id": id, "ranks": 3} for id in ("spot", "lore", "cooking", "driving")])
    assert review(sora.build, campaign.rulebook).problems[0].code == "support-count"

    shelves = player_client.get(url("build", sora, "traits")).context["shelves"]

    why_not = {offer.entry.id: offer.why_not for _, _, offers in shelves for offer in offers}
    assert (why_not["poverty"], why_not["stealth"]) == (None, "No support traits left.")
