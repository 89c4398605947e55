"""Rulings that go against the book. A campaign has a switch for each, which puts the book's rule in its place."""

from .options import Options
from .schema import ComboRules, Maneuver

COMBO_CAPS = ("most_times_own_ap", "most_grapples")


def combo_rules(entry: Maneuver, options: Options) -> ComboRules | None:
    """As the campaign plays them. A cap that the GM set in a house rule stays."""
    if entry.combo is None or not options.uncapped_combos:
        return entry.combo
    return entry.combo.model_copy(update={cap: None for cap in COMBO_CAPS if entry.origin_of(cap) == "ruling"})
