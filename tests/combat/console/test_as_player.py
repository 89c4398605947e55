"""The GM looks through a player's eyes."""

from combat.services import FighterPick
from tests.characters.factories import npc
from tests.combat.pages import url
from tests.combat.scenes import begun, do, in_order


def test_the_gm_is_pushed_just_what_the_player_is(gm_client, player, player_client, campaign, sora, gorou):
    boss = FighterPick(npc(campaign, name="Nightshade"), 2, hidden=True)
    fight = in_order(begun(sora, gorou, boss), "gorou", "sora", "nightshade")
    do(fight, "gorou", "attack:punch")

    page = gm_client.get(url("as_player", fight, player.pk)).text

    stream = url("as_player_stream", fight, player.pk)
    assert gm_client.get(stream).text == player_client.get(url("stream", fight)).text
    assert f'data-live-url="{stream}"' in page
    assert f"As {player} sees it." in page
    assert "Nightshade" not in page


def test_only_players_can_be_looked_through(gm, gm_client, fight):
    for member_id in (gm.pk, 10**30):
        assert gm_client.get(url("as_player", fight, member_id)).status_code == 404
