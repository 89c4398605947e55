"""Ending a session, and putting a finished one right. Each is one screen and one transaction."""
