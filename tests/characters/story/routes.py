from characters.models import Fighter
from tests.characters.story.scenes import ask, offer, rival
from tests.route_table import GM, MEMBER, OWNER_OR_GM, Route


def sora(scene):
    return Fighter.objects.get(pk=scene.argument("fighter_id"))


ARGUMENTS = {
    "hook_id": lambda scene: rival(sora(scene)).pk,
    "beat_id": lambda scene: offer(scene.gm, sora(scene)).pk,
}
ROUTES = [
    *(Route(f"story:{name}", MEMBER) for name in ("story", "story_stream")),
    *(Route(f"story:{name}", OWNER_OR_GM) for name in ("fighter_story", "fighter_story_stream", "claim_compel")),
    *(Route(f"story:{name}", GM) for name in ("offer_compel", "complicate", "grant_hook")),
    *(Route(f"story:{name}", OWNER_OR_GM) for name in ("hook", "hook_stream", "hook_notes", "hook_moment")),
    *(Route(f"story:{name}", GM) for name in ("hook_gm_notes", "describe_hook", "hook_status")),
    *(Route(f"story:{name}", GM) for name in ("reveal_hook", "delete_hook")),
    *(Route(f"story:{name}", OWNER_OR_GM) for name in ("ask_for_aid", "accept_beat", "turn_down_beat")),
    Route("story:withdraw_beat", OWNER_OR_GM, beat_id=lambda scene: ask(rival(sora(scene))).pk),
    *(Route(f"story:{name}", GM) for name in ("answer_beat", "play_beat", "erase_beat")),
    *(Route(f"characters:{name}", MEMBER) for name in ("campaign_ledger", "ledger_csv")),
]
