from uuid import uuid4

from characters.checks.services import Attempt, Task, start
from tests.characters.story.routes import sora
from tests.route_table import ACTOR, GM, MEMBER, OWNER_OR_GM, Route


def check(scene):
    return start(member=scene.player, task=Task(), attempt=Attempt(sora(scene), "will"), key=uuid4())


ARGUMENTS = {"check_id": lambda scene: check(scene).pk, "roll_id": lambda scene: check(scene).rolls.get().pk}
ROUTES = [
    *(Route(f"characters:{name}", MEMBER) for name in ("checks", "checks_stream")),
    *(Route(f"characters:{name}", ACTOR) for name in ("new_check", "join_check")),
    *(Route(f"characters:{name}", OWNER_OR_GM) for name in ("dig_deep", "close_check")),
    *(Route(f"characters:{name}", GM) for name in ("call_check", "reveal_check", "strike_out_check")),
]
