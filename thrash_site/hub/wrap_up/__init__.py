"""Ending a session: one screen, one transaction."""
