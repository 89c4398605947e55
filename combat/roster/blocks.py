"""An NPC's numbers, ready to be drawn."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.models import Campaign
from characters.rules import Move, Sheet
from combat import engine
from combat.engine.plugins import plugins_of

USUAL_PARTY = 4  # what a squad's AP are shown for until the campaign has fighters
_ORDER = {"attack": 0, "combo": 0, "defense": 1, "movement": 2, "action": 3}


@dataclass(frozen=True)
class StatBlock:
    name: str
    level: int
    vitals: dict[str, int]
    moves: list[Move]
    squad: bool = False
    players: int | None = None  # whom the AP are worked out for, if they depend on it


def _in_order(moves: Iterable[Move]) -> list[Move]:
    return sorted((m for m in moves if m.kind in _ORDER), key=lambda m: (_ORDER[m.kind], m.tier == "super"))


def _of_modules(sheet: Sheet, modules: Iterable[str]) -> dict[str, int]:
    return {label: value for plugin in plugins_of(tuple(modules)) for label, value in plugin.vitals(sheet).items()}


def major_block(sheet: Sheet) -> StatBlock:
    """What sets a full fighter apart, and their defences. The other basics are on their sheet."""
    moves = _in_order(m for m in sheet.moves.values() if m.tier != "basic" or m.kind == "defense")
    vitals = {"Health": sheet.health.total, "Ki": sheet.ki.total} | _of_modules(sheet, sheet.modules)
    return StatBlock(sheet.name, sheet.power_level, vitals, moves)


class LevelScale:
    """What a campaign adds to an NPC's own numbers: its rules, and how many fighters a squad must attack."""

    def __init__(self, campaign: Campaign) -> None:
        self.rules = engine.Rules.of(campaign.rulebook)
        self.players = campaign.fighters.in_play().filter(is_npc=False).count() or USUAL_PARTY

    def block(self, npc: engine.Npc) -> StatBlock:
        sheet = npc.entrant("npc", self.rules, players=self.players).sheet
        vitals = {"Health": sheet.health.total, "AP": sheet.ap_gain} | _of_modules(sheet, self.rules.modules)
        if not all(plugin.has_health(sheet) for plugin in plugins_of(self.rules.modules)):
            del vitals["Health"]
        players = self.players if npc.squad and npc.ap is None else None
        return StatBlock(npc.name, npc.level, vitals, _in_order(sheet.moves.values()), npc.squad, players)
