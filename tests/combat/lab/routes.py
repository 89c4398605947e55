from combat.lab import questions, services
from tests.characters.factories import approved
from tests.route_table import GM, MEMBER, OWNER_OR_GM, Route

ASKER = frozenset({"player"})


def run(scene):
    sora = approved(scene.player)
    return services.queue(member=scene.player, title="Sora", plan=questions.advance(sora, sora.build)).pk


ARGUMENTS = {"run_id": run}
ROUTES = [
    Route("combat:lab", MEMBER),
    Route("combat:lab_encounter", GM),
    Route("combat:lab_grid", GM),
    Route("combat:lab_advance", OWNER_OR_GM),
    Route("combat:lab_run", ASKER, secret=True),
    Route("combat:lab_stream", ASKER, secret=True),
    Route("combat:lab_cancel", ASKER, secret=True, onlookers=True),
]
