from campaigns.services import finish_session
from tests.route_table import GM, MEMBER, Route


def played(scene):
    return finish_session(campaign=scene.campaign, number=1).number


ROUTES = [
    Route("hub:sessions", MEMBER),
    *(Route(f"hub:{name}", MEMBER, number=1) for name in ("session", "session_stream")),
    *(Route(f"hub:{name}_session", GM, number=1) for name in ("plan", "cancel", "start")),
    *(Route(f"hub:{name}", GM, number=played) for name in ("attendance", "correct_session", "reopen_session")),
    *(Route(f"hub:{name}", GM) for name in ("wrap_up", "paper_evening", "carry_on", "catch_up")),
]
