from tests.characters.factories import approved, npc
from tests.combat.tournaments.organiser import announced, typed
from tests.route_table import GM, MEMBER, Route


def tournament(scene):
    return announced(approved(scene.player), npc(scene.campaign), best_of=3).pk


def fight(scene):
    return typed(scene.campaign.tournaments.get(pk=scene.argument("tournament_id")), "1-1", 1)


ARGUMENTS = {"tournament_id": tournament}
ROUTES = [
    Route("combat:tournaments", MEMBER),
    Route("combat:tournaments_stream", MEMBER),
    Route("combat:new_tournament", GM),
    Route("combat:tournament", MEMBER),
    Route("combat:tournament_stream", MEMBER),
    Route("combat:bracket_pdf", MEMBER, paper="a4"),
    Route("combat:edit_tournament", GM),
    Route("combat:announce_tournament", GM),
    Route("combat:call_off_tournament", GM),
    Route("combat:discard_tournament", GM),
    Route("combat:match", MEMBER, match="1-1"),
    Route("combat:open_match", GM, match="1-1"),
    Route("combat:enter_result", GM, match="1-1"),
    Route("combat:correct_result", GM, fight=fight),
    Route("combat:withdraw", GM, seed=1),
]
