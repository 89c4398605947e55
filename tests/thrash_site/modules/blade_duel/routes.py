from tests.characters.factories import approved
from tests.route_table import GM, OWNER_OR_GM, Route
from tests.thrash_site.modules.switching import switch


def with_it_on(scene):
    switch(scene.campaign, "blade-duel")
    return {}


def duelling(scene):
    with_it_on(scene)
    return approved(scene.player).pk


ROUTES = [
    Route("blade_duel:new", GM, post=with_it_on),
    Route("blade_duel:techniques", GM, post=with_it_on),
    Route("blade_duel:weapon", OWNER_OR_GM, fighter_id=duelling),
]
