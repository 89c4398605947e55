"""Reopening a fighter who has grown, or whom the GM has let break a rule."""

from characters.rules import review
from tests.characters.factories import SORA, approved, draft, npc
from tests.characters.pages import command, fresh, give, post, purse, told, url

GROWN = {"advances": [{"maneuver": "sweep"}, {"technique": "kick"}]}


def test_leave_to_break_a_rule_does_not_stretch_to_a_rebuild_that_breaks_it_further(gm_client, player, player_client):
    sora = approved(player, attributes=SORA.attributes | {"will": 5})
    post(player_client, "rebuild", sora)
    assert gm_client.get(url("sheet", sora)).context["problems"] == []

    command(player_client, sora, "rank", name="stamina", rank=8)

    page = gm_client.get(url("sheet", sora))
    assert [each.message for each in page.context["problems"]] == ["5 attribute points too many: 30 of 25."]
    assert "breaks a rule" in told(post(gm_client, "approve", sora, seen=fresh(sora).draft.numbers_digest()))


def test_a_rebuild_cannot_throw_away_what_was_paid_for(gm, player, player_client):
    sora = approved(player)
    give(gm, sora, advances=3)
    post(player_client, "order", sora, maneuver="hurl", then="buy", price=2, destiny=0)
    post(player_client, "order", sora, upgrade="accurate", on="dive-kick", then="buy", price=1, destiny=0)
    post(player_client, "rebuild", sora)

    for key in ("hurl", "dive-kick"):
        assert "was bought in play" in told(command(player_client, sora, "drop", key=key))
    command(player_client, sora, "drop", key="sweep")

    assert [pick.key for pick in fresh(sora).draft.maneuvers] == [
        "ki-blast",
        "dive-kick",
        "combo",
        "mega-attack",
        "hurl",
    ]


def test_a_purchase_that_came_with_a_file_or_a_copy_goes_with_its_move(campaign, gm_client, player):
    for fighter in (draft(player, **GROWN), npc(campaign, SORA, **GROWN)):
        command(gm_client, fighter, "drop", key="sweep")

        build = fresh(fighter).build
        assert [each.technique for each in build.advances] == ["kick"]
        assert review(build, campaign.rulebook).problems == ()


def test_a_change_of_heart_asks_for_new_words_in_place_of_the_old(player, player_client):
    sora = approved(player, motivation_note="Nobody insults her school.")

    response = post(player_client, "motivation", sora, motivation="hero")

    assert (response.url, fresh(sora).build.motivation) == (url("build", sora, "concept"), "hero")
    assert "in your own words" in told(response)


def test_a_longer_combo_is_refunded_after_a_rebuild_dropped_one_of_its_old_parts(gm, gm_client, player, player_client):
    sora = approved(player, maneuvers=[{"id": "sweep"}, {"id": "combo", "ap": 3, "parts": ["sweep", "kick"]}])
    give(gm, sora, advances=1)
    longer = {"upgrade": "longer-combo", "on": "combo", "shaped": 1, "part0": "punch", "part1": "kick"}
    post(player_client, "order", sora, then="buy", price=1, destiny=0, **longer)
    post(player_client, "rebuild", sora)
    command(player_client, sora, "drop", key="sweep")
    post(gm_client, "approve", sora, seen=fresh(sora).draft.numbers_digest())

    post(gm_client, "reverse_entry", sora, 3)

    combo = fresh(sora).sheet.moves["combo"]
    assert (purse(sora), combo.upgrades, [hit.id for hit in combo.hits]) == ((5, 1), (), ["punch", "kick"])
