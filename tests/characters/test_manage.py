from characters.models import Fighter
from characters.services import vitals
from tests.characters.factories import SORA, approved, draft
from tests.characters.pages import fresh, give, post, purse, told, url


def test_a_fighter_is_handed_over_with_their_ledger(player, player_client, other_player, other_player_client):
    sora = approved(player)

    post(player_client, "hand_over", sora, to=other_player.pk)

    assert other_player_client.get(url("ledger", sora)).context["balance"].destiny == 5
    assert player_client.get(url("ledger", sora)).status_code == 403


def test_a_fighter_cannot_be_handed_to_an_outsider(player, player_client, outsider):
    sora = approved(player)

    post(player_client, "hand_over", sora, to=outsider.pk)

    assert fresh(sora).owner == player.user


def test_a_clone_is_a_draft_without_the_purchases(gm, player, player_client):
    sora = approved(player)
    give(gm, sora, advances=1)
    post(player_client, "order", sora, technique="kick", then="buy", price=1, destiny=0)

    post(player_client, "clone", sora)

    copy = Fighter.objects.get(name="Sora II")
    assert (copy.approved, copy.build.techniques, purse(copy)) == (None, SORA.techniques, (0, 0))


def test_a_retired_fighter_leaves_play_and_can_come_back(campaign, player, player_client):
    sora = approved(player)

    post(player_client, "retire", sora)
    assert not campaign.fighters.in_play().exists()

    post(player_client, "retire", sora, restore=1)
    assert (campaign.fighters.in_play().get(), purse(sora)) == (sora, (5, 0))


def test_only_a_draft_can_be_deleted(player, player_client):
    sora, sketch = approved(player), draft(player, name="Sketch")

    assert "Retire them instead" in told(post(player_client, "delete", sora))
    post(player_client, "delete", sketch)

    assert list(Fighter.objects.all()) == [sora]


def test_a_second_change_of_motivation_needs_the_gm_and_a_warning(gm_client, player, player_client):
    sora = approved(player)
    post(player_client, "motivation", sora, motivation="hero")

    assert "Only the GM can allow it" in post(player_client, "motivation", sora, motivation="power").text
    assert "Tick the box" in post(gm_client, "motivation", sora, motivation="power").text
    assert fresh(sora).build.motivation == "hero"

    post(gm_client, "motivation", sora, motivation="power", warned="on")
    assert fresh(sora).build.motivation == "power"


def test_the_gm_sets_health_and_restores_everyone(campaign, gm_client, player):
    sora = approved(player)

    assert "less than or equal to 36" in post(gm_client, "set_vitals", sora, health=37, ki=0).text
    post(gm_client, "set_vitals", sora, health=7, ki=0)
    assert (fresh(sora).health, fresh(sora).ki) == (7, 0)

    assert vitals.restore_everyone(campaign=campaign) == 1
    assert (fresh(sora).health, fresh(sora).ki) == (36, 24)
