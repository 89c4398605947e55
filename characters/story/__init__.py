"""Motivations and story hooks in play. `hooks` and `beats` write, and `selectors` reads."""
