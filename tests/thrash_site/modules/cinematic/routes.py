from uuid import uuid4

from tests.characters.factories import approved
from tests.combat.roster.desk import on_roster
from tests.combat.routes import live_fight
from tests.route_table import GM, Route
from tests.thrash_site.modules.switching import switch


def with_it_on(make):
    def made(scene):
        switch(scene.campaign, "cinematic")
        return make(scene)

    return made


ROUTES = [
    Route("cinematic:gifts", GM, fighter_id=with_it_on(lambda scene: approved(scene.player).pk)),
    Route("cinematic:tier", GM, npc_id=with_it_on(lambda scene: on_roster(scene.campaign).pk)),
    Route("cinematic:enlist", GM, post=with_it_on(lambda scene: {"tier": "mook", "once": uuid4()})),
    Route("cinematic:boss", GM, post=with_it_on(lambda scene: {"once": uuid4()})),
    Route("cinematic:answer_plea", GM, post={"do": "agree"}, fight_id=with_it_on(live_fight), key="sora"),
]
