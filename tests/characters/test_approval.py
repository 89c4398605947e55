from campaigns.services import change_settings, finish_session
from characters.rules import review
from tests.characters.factories import SORA, approved, draft
from tests.characters.pages import command, fresh, post, purse, told, url

TOO_STRONG = {"attributes": SORA.attributes | {"will": 6}}


def approve(gm_client, fighter, **data):
    return post(gm_client, "approve", fighter, seen=fresh(fighter).draft.numbers_digest(), **data)


def test_approval_opens_the_ledger_once(campaign, gm_client, player, player_client):
    change_settings(campaign=campaign, options={"starting_advances": 2})
    sora = draft(player)
    post(player_client, "submit", sora)

    approve(gm_client, sora)
    approve(gm_client, sora)

    assert fresh(sora).is_locked
    assert (purse(sora), sora.ledger.count()) == ((5, 2), 1)


def test_the_gm_approves_only_the_numbers_that_they_saw(gm_client, player, player_client):
    sora = draft(player)
    seen = fresh(sora).draft.numbers_digest()
    command(player_client, sora, "rank", name="kick", rank=5)

    assert "has changed since" in told(post(gm_client, "approve", sora, seen=seen))

    seen = fresh(sora).draft.numbers_digest()
    command(player_client, sora, "write", field="move:sweep", value="Broom")
    post(gm_client, "approve", sora, seen=seen)
    assert fresh(sora).is_locked


def test_changing_a_number_takes_a_fighter_off_the_gms_desk(player, player_client):
    sora = draft(player)
    post(player_client, "submit", sora)

    harmless = command(player_client, sora, "write", field="age", value="19")
    assert fresh(sora).submitted
    assert "any other change takes it back" in harmless.text
    assert "took the fighter back" not in told(harmless)

    assert "took the fighter back" in told(command(player_client, sora, "rank", name="kick", rank=5))
    assert not fresh(sora).submitted


def test_a_change_that_leads_to_another_page_also_says_that_it_took_the_fighter_back(player, player_client):
    sora = draft(player)
    post(player_client, "submit", sora)

    assert "took the fighter back" in told(command(player_client, sora, "take", id="hurl"))


def test_a_comment_goes_back_to_the_player_alone(gm_client, player, player_client, other_player_client):
    sora = draft(player)
    post(player_client, "submit", sora)

    post(gm_client, "send_back", sora, comment="Give her a <b>hook</b>")

    assert not fresh(sora).submitted
    assert "Give her a &lt;b&gt;hook" in player_client.get(url("sheet", sora)).text
    assert "Give her a &lt;b&gt;hook" in player_client.get(url("build", sora, "concept")).text
    assert "Give her a" not in other_player_client.get(url("sheet", sora)).text


def test_a_rule_is_broken_only_when_the_gm_allows_it_and_the_sheet_says_so(gm_client, player, other_player_client):
    sora = draft(player, **TOO_STRONG)

    assert "breaks a rule: 2 attribute points too many" in told(approve(gm_client, sora))
    approve(gm_client, sora, allow="1")

    page = other_player_client.get(url("sheet", sora)).text
    assert fresh(sora).is_locked
    assert "The GM allows this fighter to break a rule" in page
    assert "2 attribute points too many" in page


def test_a_rule_change_flags_a_fighter_and_leaves_them_in_play(campaign, player, player_client):
    sora = approved(player)

    change_settings(campaign=campaign, options={"no_ki": True})

    assert "this campaign has no Ki maneuvers" in player_client.get(url("sheet", sora)).text
    assert "ki-blast" in campaign.fighters.in_play().get().sheet.moves


def test_a_higher_level_raises_caps_and_not_budgets(campaign, player):
    sora = approved(player)

    for number in (1, 2, 3, 4):
        finish_session(campaign=campaign, number=number)

    sora = fresh(sora)
    assert (sora.build.power_level, sora.build.base_level) == (2, 1)
    assert review(sora.build, sora.rulebook).budgets[0].allowed.total == 25


def test_a_rebuild_waits_for_the_gm_while_the_old_fighter_plays_on(gm_client, player, player_client):
    sora = approved(player)
    post(player_client, "rebuild", sora)
    command(player_client, sora, "rank", name="kick", rank=5)

    assert fresh(sora).sheet.techniques["kick"] == 6
    assert "Kick: 6 → 5" in [str(change) for change in gm_client.get(url("sheet", sora)).context["changes"]]

    approve(gm_client, sora)
    assert (fresh(sora).sheet.techniques["kick"], fresh(sora).is_locked, purse(sora)) == (5, True, (5, 0))


def test_a_discarded_rebuild_leaves_no_trace(player, player_client):
    sora = approved(player)
    post(player_client, "rebuild", sora)
    command(player_client, sora, "drop", key="sweep")

    post(player_client, "drop_rebuild", sora)

    assert fresh(sora).is_locked
    assert "sweep" in fresh(sora).sheet.moves
