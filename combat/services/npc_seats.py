"""Roster NPCs in a fight: their seats while it is prepared, and their entrants when it begins."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from secrets import token_hex

from django.utils.text import slugify

from campaigns.errors import Refused
from characters.rules.looks import as_chosen
from combat import engine
from combat.engine.bots import Bot
from combat.engine.setup import HealthShown
from combat.models import Encounter, RosterNpc, Seat
from combat.npcs import copies

_SECRECY: dict[str, tuple[str, bool, HealthShown]] = {
    "exact": ("Players see exact Health", False, "exact"),
    "bar": ("Players see only a bar", False, "bar"),
    "none": ("Players see no Health", False, "none"),
    "hidden-exact": ("Hidden, then exact Health", True, "exact"),
    "hidden": ("Hidden, then only a bar", True, "bar"),
    "hidden-none": ("Hidden, then no Health", True, "none"),
}
SHOWN = [(choice, words) for choice, (words, _, _) in _SECRECY.items()]


def secrecy(choice: str) -> tuple[bool, HealthShown]:
    """What one of `SHOWN` means: whether they come in hidden, and how their Health is shown."""
    return _SECRECY[choice or "exact"][1:]


def shown_as(seat: Seat) -> str:
    return next(choice for choice in _SECRECY if secrecy(choice) == (seat.hidden, seat.health_shown))


@dataclass(frozen=True)
class NpcPick:
    entry: RosterNpc
    side: int
    count: int = 1
    hidden: bool = False
    health_shown: HealthShown = "exact"
    health_lost: int = 0  # for one who comes in hurt
    bot: Bot | None = None
    least_party: int = 0


def seats_for(encounter: Encounter, pick: NpcPick, *, beside: Collection[Seat]) -> list[Seat]:
    """Unsaved seats, one for each copy, with names and keys that none of the others has."""
    entry, rules = pick.entry, engine.Rules.of(encounter.campaign.rulebook)
    if not RosterNpc.objects.select_for_update(no_key=True).filter(pk=entry.pk, campaign=encounter.campaign):
        raise Refused(f"{entry} is not on this campaign's roster.")
    return [
        Seat(
            encounter=encounter,
            # A key reaches the page, and "ninja-3" would tell of two more in the shadows.
            key=f"{slugify(entry.name)[:24]}-{token_hex(4)}" if pick.hidden else copy.key,
            npc=entry,
            name=copy.name or entry.name,
            side=pick.side,
            hidden=pick.hidden,
            health_shown=pick.health_shown,
            color=entry.color,
            accent=entry.accent,
            stored_look=as_chosen(entry.look),
            **Seat.bot_fields(pick.bot),
            health_lost_before=pick.health_lost,
            least_party=pick.least_party,
        )
        for copy in copies(entry.npc, pick.count, rules, beside=[(seat.key, seat.name) for seat in beside])
    ]


def npc_entrant(entry: RosterNpc, seat: Seat, rules: engine.Rules, *, beside: Collection[Seat]) -> engine.Entrant:
    """The NPC as the roster has it today. A squad gets the AP to attack each player's fighter on another side."""
    players = sum(1 for other in beside if other.side != seat.side and other.fighter and not other.fighter.is_npc)
    own = {"side": str(seat.side), "name": seat.name, "hidden": seat.hidden, "health_shown": seat.health_shown}
    entrant = entry.npc.entrant(seat.key, rules, players=players, numbered_on_sight=seat.hidden, **own)
    lost = seat.health_lost_before
    return replace(entrant, health=max(1, entrant.sheet.health.total - lost)) if lost else entrant
