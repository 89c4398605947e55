"""Getting Health and Ki back between fights."""

from dataclasses import dataclass

from campaigns.rulebook import FighterEffect
from characters.rules import Sheet
from characters.rules.clock import DAY, HOUR

from .setup import Rules


@dataclass(frozen=True, slots=True)
class Pools:
    health: int
    ki: int
    reserve: int = 0


def rested(sheet: Sheet, pools: Pools, rules: Rules, *, minutes: int, reserves: int = 0) -> Pools:
    """After one unbroken rest. `reserves` is the size of Reserve Health as a multiple of Health, or 0 for none."""
    full, stamina = sheet.health.total, max(0, sheet.attributes["stamina"])
    faster = sheet.effect(FighterEffect.FAST_HEALING)
    health, reserve = min(full, pools.health), min(full * reserves, pools.reserve)

    drawn = min(reserve, full - health, minutes * rules["reserve-per-minute"])
    healed = stamina * (rules["rest-day"] + faster) * (minutes // DAY)
    if minutes >= HOUR:
        healed += stamina * (rules["rest-hour"] + faster)
    mended = min(healed, full - health - drawn)
    return Pools(
        health=health + drawn + mended,
        ki=sheet.ki.total if minutes >= HOUR else pools.ki,
        reserve=min(full * reserves, reserve - drawn + healed - mended),
    )
