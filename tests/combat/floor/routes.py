from tests.combat.routes import plan
from tests.route_table import GM, Route

ROUTES = [
    Route("combat:floor", GM, fight_id=plan),
    Route("combat:change_floor", GM, fight_id=plan),
    Route("combat:add_map", GM),
    Route("combat:pictures", GM, fight_id=plan),
    Route("combat:backdrop", GM),
]
