"""The real settings, and the routes of the floor."""

from thrash_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.floor"
