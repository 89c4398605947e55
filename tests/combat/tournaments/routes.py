from combat.tournaments.services import reporting
from tests.characters.factories import approved, npc
from tests.combat.tournaments.organiser import announced, of_teams, opened, typed
from tests.route_table import ACTOR, GM, MEMBER, Route


def tournament(scene):
    return announced(approved(scene.player), npc(scene.campaign), best_of=3).pk


def fight(scene):
    return typed(scene.campaign.tournaments.get(pk=scene.argument("tournament_id")), "1-1", 1)


def report(scene):
    cup = scene.campaign.tournaments.get(pk=scene.argument("tournament_id"))
    reporting.send(tournament=cup, match="1-1", stamp="1-2", result=None, recap="A close one.", by=scene.player.user)
    return cup.reports.get().pk


def tag_fight(scene):
    return opened(of_teams({"Gulls": [approved(scene.player)], "Rats": [npc(scene.campaign)]}, team_match="tag")).pk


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
    Route("combat:team_order", ACTOR, match="1-1", seed=1),
    Route("combat:tag", MEMBER, fight_id=tag_fight),
    Route("combat:report_match", ACTOR, match="1-1"),
    Route("combat:answer_report", GM, report=report),
    Route("combat:settle_matches", GM),
]
