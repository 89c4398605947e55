"""Checks outside a fight: rolling against a Target Number or a rival, and the log that the table shares."""
