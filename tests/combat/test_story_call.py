from characters.story.services import beats
from combat.screen.updates import update_for
from combat.selectors import FightContext
from tests.characters.story.scenes import claim, offer


def strip(member, fight):
    return update_for(FightContext(member, fight), fight.version).regions["story-call"]


def test_a_compel_in_mid_fight_calls_only_whoever_must_answer(fight, gm, player, other_player, player_client, sora):
    compel = offer(gm, sora)
    assert "offers Sora a compel" in player_client.get(fight.get_absolute_url()).text
    assert compel.get_absolute_url() in strip(player, fight)
    assert "compel" not in strip(gm, fight) + strip(other_player, fight)

    beats.accept_compel(beat=compel, by=player.user, die=3)
    claim(sora)
    assert "Sora claims a compel" in strip(gm, fight)
    assert "compel" not in strip(player, fight) + strip(other_player, fight)
