from characters.services import fighters
from combat import services as combat
from tests.characters.factories import GOROU, approved, draft, npc
from tests.characters.pages import give


def todos(client, campaign):
    return [todo.text for todo in client.get(campaign.get_absolute_url()).context["todos"]]


def test_home_says_what_each_person_should_do_next(campaign, gm, gm_client, player, player_client):
    assert todos(player_client, campaign) == ["You have no fighter yet."]

    sora = draft(player)
    assert todos(player_client, campaign) == ["Sora has not been sent to the GM yet."]

    fighters.submit(fighter=sora)
    assert (todos(player_client, campaign), todos(gm_client, campaign)) == (
        [],
        ["Sora is waiting for your verdict."],
    )

    fighters.approve(fighter=sora, by=gm.user)
    assert (todos(player_client, campaign), todos(gm_client, campaign)) == ([], ["Nobody has thrown a punch yet."])

    give(gm, sora, destiny=1)
    assert todos(player_client, campaign) == ["Sora can afford to train."]


def test_a_prepared_fight_is_secret_until_it_begins(campaign, gm, gm_client, player, player_client):
    picks = [combat.FighterPick(approved(player), side=1), combat.FighterPick(npc(campaign, GOROU), side=2)]
    fight = combat.prepare(campaign=campaign, picks=picks, name="The Ambush")

    assert todos(gm_client, campaign) == ["The Ambush is ready to begin."]
    assert "Ambush" not in player_client.get(campaign.get_absolute_url()).text

    fight = combat.begin(encounter=fight, by=gm.user)
    assert fight.get_absolute_url() in player_client.get(campaign.get_absolute_url()).text
