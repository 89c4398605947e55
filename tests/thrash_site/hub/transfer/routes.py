from tests.route_table import GM, SIGNED_IN, Route
from thrash_site.hub.models import Transfer


def an_import(scene):
    return Transfer.objects.create(kind="import", by=scene.player.user, file_name="dojo.zip").pk


ROUTES = [
    Route("hub:start_export", GM, onlookers=True),
    Route("hub:export_progress", GM),
    Route("hub:download_export", GM),
    Route("hub:start_import", SIGNED_IN),
    Route("hub:import_progress", frozenset({"player"}), secret=True, transfer_id=an_import),
    Route("hub:export_campaign", GM),
    Route("hub:import_campaign", SIGNED_IN),
    Route("hub:arrivals", GM),
    Route("hub:delete_account", SIGNED_IN),
]
