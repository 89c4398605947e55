from tests.combat.roster.desk import on_roster
from tests.route_table import GM, Route

ARGUMENTS = {"npc_id": lambda scene: on_roster(scene.campaign).pk}
NAMES = ("npcs", "add_npc", "npc", "npc_look", "npc_look_stream", "copy_npc", "delete_npc")
ROUTES = [Route(f"combat:{name}", GM) for name in NAMES]
