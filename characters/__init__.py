"""Fighters outside a fight: building, approving and advancing them, their Destiny, story and checks.

Start at `models.fighter`. `rules` turns a build into a sheet, and `views.roster` has the simplest pages.
"""

from thrash_site import deprecated

deprecated.install()
