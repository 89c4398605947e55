"""The next power level, and the caps that it raises."""

from dataclasses import dataclass

from campaigns.models import Campaign
from campaigns.rulebook import Rulebook
from campaigns.rulebook.schema import Level

CAPS = {
    "rank_cap": "Highest attribute or technique",
    "stack_cap": "Ranks in a skill or edge",
    "upgrade_cap": "Upgrades on one move",
}


@dataclass(frozen=True, slots=True)
class Unlock:
    label: str
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class LevelRise:
    level: Level
    unlocks: tuple[Unlock, ...]


def rise_to(level: int, rulebook: Rulebook) -> LevelRise:
    """The caps that go up. Budgets do too, but only for fighters who are built at the new level."""
    old, new = rulebook.levels[level - 1], rulebook.levels[level]
    caps = (Unlock(label, getattr(old, cap), getattr(new, cap)) for cap, label in CAPS.items())
    return LevelRise(new, tuple(cap for cap in caps if cap.after != cap.before))


def next_rise(campaign: Campaign) -> LevelRise | None:
    return rise_to(campaign.power_level + 1, campaign.rulebook) if campaign.sessions_to_next_level else None
