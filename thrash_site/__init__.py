"""The site around the game: settings, the `thrash` command, and plumbing that the apps share."""

from thrash_site import deprecated

deprecated.install()
