from django.template import RequestContext, Template

from combat import services


def test_other_pages_can_point_to_the_live_fight(fight, player, rf):
    def strip(path):
        template = Template("{% load fights %}{% live_fight_call member %}")
        return template.render(RequestContext(rf.get(path), {"member": player})).strip()

    assert fight.get_absolute_url() in strip("/")
    assert strip(fight.get_absolute_url()) == ""

    services.end(encounter=fight, by=None)

    assert strip("/") == ""
