from campaigns.models import Member
from thrash_site.compiled import compiled


def test_a_compiled_query_is_built_once_and_takes_its_arguments_as_values(gm, player, outsider):
    built = []

    @compiled
    def named(campaign_id, name):
        built.append(name)
        return Member.objects.filter(user__username=name, role="player", campaign=campaign_id)

    assert named(player.campaign_id, "Pia") == [player]
    assert named(player.campaign_id, "Gwen") == []
    assert named(outsider.campaign_id, "Pia") == []
    assert named(player.campaign_id, "' OR ''='") == []
    assert len(built) == 1
