from tests.route_table import GM, MEMBER, Route

PUNCH = {"section": "maneuvers", "id": "punch"}
ROUTES = [
    Route("hub:house_rules", MEMBER),
    Route("hub:export_rules", GM),
    Route("hub:import_rules", GM),
    Route("hub:reset_rules", GM),
    Route("hub:new_rule", GM, kind="attack"),
    Route("hub:change_rule", GM, **PUNCH),
    Route("hub:copy_rule", GM, **PUNCH),
    Route("hub:ban_rule", GM, **PUNCH),
    Route("hub:allow_rule", GM, **PUNCH),
    Route("hub:reveal_rule", GM, **PUNCH),
    Route("hub:hide_rule", GM, **PUNCH),
    Route("hub:remove_rule", GM, **PUNCH),
]
