from tests.route_table import GM, Route
from tests.thrash_site.hub.scenes.prep import planned, with_everything
from thrash_site.hub.scenes.services.attaching import Compel


def a_full_scene(scene):
    return with_everything(scene.gm).pk


def a_scene(scene):
    return planned(scene.campaign).pk


def a_compel(scene):
    return planned(scene.campaign, "The docks", Compel("A child steals it.")).attachments.get().pk


ROUTES = [
    *(Route(f"hub:{name}", GM, number=1) for name in ("run_sheet", "run_sheet_stream", "open_session", "add_scene")),
    Route("hub:scene", GM, scene_id=a_full_scene),
    *(
        Route(f"hub:{verb}_scene", GM, scene_id=a_scene)
        for verb in ("play", "put_back", "edit", "reorder", "move", "delete")
    ),
    Route("hub:attach", GM, scene_id=a_scene, kind="place"),
    Route("hub:attach_new_fight", GM, scene_id=a_scene),
    *(Route(f"hub:{name}", GM, attachment_id=a_compel) for name in ("use_attachment", "edit_attachment", "detach")),
]
