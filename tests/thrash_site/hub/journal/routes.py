from tests.route_table import ACTOR, MEMBER, OWNER_OR_GM, Route
from tests.thrash_site.hub.journal.desk import write
from thrash_site.hub.journal.models import Note

ARGUMENTS = {
    "note_id": lambda scene: write(scene.player, "Old Man Tetsu").pk,
    "version_id": lambda scene: Note.objects.get(pk=scene.argument("note_id")).stamp,
}
ROUTES = [
    *(Route(f"hub:{name}", MEMBER) for name in ("journal", "note", "note_version")),
    *(Route(f"hub:{name}", ACTOR) for name in ("write_note", "edit_note", "preview_note", "tick_task")),
    Route("hub:delete_note", OWNER_OR_GM),
]
