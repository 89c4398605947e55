"""Fights: their rules, storage and pages, with NPCs, tournaments, replays and the balance lab.

Start at `engine` for the rules, and at `services.playing` for how a tap is stored. CONTRIBUTING.md follows one tap.
"""

from thrash_site import deprecated

deprecated.install()
