"""Campaigns, their members, invites and sessions, and the rulebook that they play by.

Start at `models`, then `access`, with which every view in a campaign begins. The game's entries are in `rulebook`.
"""

from thrash_site import deprecated

deprecated.install()
