from tests.characters.factories import approved
from tests.route_table import GM, MEMBER, Route
from tests.thrash_site.hub.journal.desk import write
from thrash_site.hub.journal import factions
from thrash_site.hub.journal.models import Note


def _faction(scene):
    note = write(scene.gm, "Black Lotus", "A syndicate.\n::: gm\nIt has a spy.\n:::", kind="faction")
    factions.set_goals(note=note, goals="Buy the docks")
    factions.add_member(note=note, who=approved(scene.other_player, name="Spy"), role="Mole")
    return note.pk


ARGUMENTS = {
    "faction_id": _faction,
    "membership_id": lambda scene: Note.objects.get(pk=scene.argument("faction_id")).members.get().pk,
}
ROUTES = [
    *(Route(f"hub:{name}", MEMBER) for name in ("web", "timeline", "factions", "links_to", "ties", "names")),
    *(Route(f"hub:{name}", GM) for name in ("faction_goals", "faction_clock", "point_hook", "unpoint_hook")),
    *(Route(f"hub:{name}_faction_member", GM) for name in ("add", "remove")),
]
