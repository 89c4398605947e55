from pathlib import Path

from tests.settings import *  # noqa: F403
from tests.settings import TEMPLATES

ROOT_URLCONF = "tests.thrash_site.live.scoreboard"
TEMPLATES[0]["DIRS"].append(Path(__file__).parent / "templates")
LOGIN_URL = "/sign-in/"
LIVE_HEARTBEAT = 1.0
