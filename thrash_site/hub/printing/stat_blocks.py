"""NPCs on paper: all that the GM needs to run each, several to a page."""

from collections.abc import Iterable

from campaigns.models import Campaign
from characters.models import Fighter
from characters.printing.documents import Track, sheet_context
from characters.rules.outline import MoveRow
from combat.models import RosterNpc
from combat.roster.blocks import LevelScale


def stat_blocks(campaign: Campaign, majors: Iterable[Fighter], simplified: Iterable[RosterNpc]) -> dict[str, object]:
    scale = LevelScale(campaign)
    blocks = [(entry, scale.block(entry.npc)) for entry in simplified]
    return {
        "majors": [sheet_context(fighter.build, fighter.rulebook, sheet=fighter.sheet) for fighter in majors],
        "simplified": [
            {
                "block": block,
                "look": entry.look,
                "notes": entry.notes,
                "track": Track("Health", health) if (health := block.vitals.get("Health")) else None,
                "groups": [(move.tier, "", [MoveRow(move, "maneuvers", None)]) for move in block.moves],
            }
            for entry, block in blocks
        ],
        "super_cost": f"once in {campaign.rulebook.number('npc-super-rounds')} rounds",
    }
