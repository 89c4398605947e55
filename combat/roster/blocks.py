"""A simplified NPC's numbers, ready to be drawn."""

from dataclasses import dataclass

from campaigns.models import Campaign
from characters.rules import Move
from combat import engine

USUAL_PARTY = 4  # what a squad's AP are shown for until the campaign has fighters
_ORDER = ("attack", "defense", "movement", "action")


@dataclass(frozen=True)
class StatBlock:
    npc: engine.Npc
    health: int
    ap: int
    players: int | None  # whom the AP are worked out for, if they depend on it
    moves: list[Move]


class Scale:
    """What a campaign adds to an NPC's own numbers: its rules, and how many fighters a squad must attack."""

    def __init__(self, campaign: Campaign) -> None:
        self.rules = engine.Rules.of(campaign.rulebook)
        self.players = campaign.fighters.in_play().filter(is_npc=False).count() or USUAL_PARTY

    def block(self, npc: engine.Npc) -> StatBlock:
        sheet = npc.entrant("npc", self.rules, players=self.players).sheet
        moves = sorted(sheet.moves.values(), key=lambda move: (_ORDER.index(move.kind), move.tier == "super"))
        players = self.players if npc.squad and npc.ap is None else None
        return StatBlock(npc, sheet.health.total, sheet.ap_gain, players, moves)
