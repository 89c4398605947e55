"""What spans the apps: a campaign's home, sessions, journal, search, reference, import and export.

Start at `navigation`, which is the campaign's menu, and `urls`. Most features have a package of their own.
"""
