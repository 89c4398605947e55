"""A whole campaign as one file, `thrash-campaign/1`. docs/playing/your-data.md describes it.

views -> services (queue it) -> tasks (the job) -> exporting, importing -> tables, archive, cells, validation
"""
