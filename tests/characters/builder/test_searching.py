"""Search in the builder and the shop, and the budget that the builder shows."""

import re

from tests.characters.factories import approved, draft
from tests.characters.pages import command, url


def offered(response):
    return re.findall(r'id="offer-([\w-]+)"', response.text)


def left(client, fighter):
    page = client.get(url("build", fighter, "maneuvers"))
    return [budget.left for budget in page.context["step_budgets"]], 'id="trade"' in page.text


def test_the_builder_finds_a_move_on_any_shelf(player, player_client):
    moves = url("build", draft(player), "maneuvers")

    assert offered(player_client.get(moves, {"q": "hurricane kick"})) == ["spinning-multi-kick"]
    assert offered(player_client.get(moves, {"q": "throw tech"})) == ["disengage"]
    assert "No matches here" in player_client.get(moves, {"q": "zzz\x00<b>"}).text


def test_the_shop_finds_moves_ranks_and_upgrades(player, player_client):
    def first(query):
        return player_client.get(shop, {"q": query}).context["found"][0][0].label

    shop = url("advances", approved(player))

    assert first("piledriver") == "Leaping Power Throw"
    assert first("stamina") == "Stamina 4 → 5"
    assert first("ice ball") == "Freeze for Festival Night"
    assert "No matches" in player_client.get(shop, {"q": "zzz"}).text


def test_support_traits_do_not_fall_as_moves_are_picked(player, player_client):
    sora = draft(player, maneuvers=[], traits=[])
    assert left(player_client, sora) == ([3, 1, 10], False)

    command(player_client, sora, "take", id="ki-blast")

    assert left(player_client, sora) == ([2, 1, 10], False)


def test_an_unused_selection_is_traded_only_when_it_is_needed(player, player_client):
    skills = [{"id": id, "ranks": 2} for id in ("spot", "cooking", "lore", "driving", "stealth")]
    sora = draft(player, maneuvers=[], traits=skills)
    assert left(player_client, sora) == ([3, 1, 0], True)

    command(player_client, sora, "take", id="sweep")

    assert left(player_client, sora) == ([3, 0, 1], False)
    assert "12 = 10 at power level 1 + traded supers 2" in player_client.get(url("build", sora, "traits")).text
