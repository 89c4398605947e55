from tests.route_table import GM, MEMBER, OWNER_OR_GM, Route
from tests.thrash_site.modules.switching import switch
from thrash_site.modules.dojo.rules.schema import shipped_styles


def on(scene):
    """Switches the module on, and gives an empty form."""
    style = shipped_styles()["boxing"].model_dump(mode="json") | {"id": "own-crane", "name": "Crane"}
    switch(scene.campaign, "dojo", styles=[style])
    return {}


ROUTES = [
    Route("dojo:school", MEMBER, post=on),
    Route("dojo:progress", MEMBER, post=on),
    *(Route(f"dojo:{name}", OWNER_OR_GM, post=on) for name in ("learn", "choose", "roll")),
    *(Route(f"dojo:{name}", GM, post=on) for name in ("train", "new_style")),
    *(Route(f"dojo:{name}", GM, post=on, style_id="own-crane") for name in ("edit_style", "delete_style")),
]
