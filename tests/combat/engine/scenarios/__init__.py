"""A scenario for each catalogue entry that acts in a fight. `test_catalogue` also plays each with an effect missing.

A scenario is given the rulebook to play under. The numbers are worked out by hand from those in `dojo`.
"""

from . import attacks, maneuvers, traits, upgrades
from .drills import BATTERIES, SCENARIOS, combo

__all__ = ["BATTERIES", "SCENARIOS", "attacks", "combo", "maneuvers", "traits", "upgrades"]
