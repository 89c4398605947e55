"""A whole campaign as one file, `thrash-campaign/1`. docs/reference/formats.md describes it.

views -> services (queue it) -> tasks (the job) -> exporting, importing -> tables, archive, cells, validation
"""
