"""“You're up” and “Answer now”, on every page. `selectors.py` finds the call, and `feed.py` keeps it live."""
