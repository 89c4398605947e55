from campaigns.pictures import set_picture
from tests.campaigns.pictures.album import new_picture
from tests.characters.factories import npc
from tests.combat.roster.desk import on_roster
from thrash_site.hub.journal.targets import target_of
from thrash_site.hub.world.faces import faces_of


def test_an_npc_with_a_picture_has_it_in_the_web(gm):
    for each in (npc(gm.campaign), on_roster(gm.campaign)):
        set_picture(owner=each, new=new_picture(each.name))
        target = target_of(each)
        assert faces_of(gm, [target])[target.ref].image == each.picture.thumbnail_url
