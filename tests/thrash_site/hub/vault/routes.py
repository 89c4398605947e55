from tests.route_table import GM, MEMBER, Route
from thrash_site.hub.models import Transfer
from thrash_site.hub.vault.report import Line, Outcome, as_json


def a_report(scene):
    report = as_json([Line("Old map.pdf", Outcome.LEFT_OUT, ["It is not a note."])])
    done = {"kind": "notes", "status": "done", "file_name": "prep.zip", "report": report}
    return Transfer.objects.create(by=scene.gm.user, campaign=scene.campaign, **done).pk


ROUTES = [
    Route("hub:vault", MEMBER),
    Route("hub:export_notes", MEMBER),
    Route("hub:import_notes", GM),
    Route("hub:notes_report", GM, import_id=a_report),
]
