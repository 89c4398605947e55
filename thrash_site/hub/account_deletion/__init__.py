"""Deleting one's account. It is in the hub because it reaches into every app."""
