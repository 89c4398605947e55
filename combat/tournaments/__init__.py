"""Tournaments. `rules` works a bracket out from its fights, `services` writes them, and `board` is what pages show."""
