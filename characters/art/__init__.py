"""Figures as pictures that pages and PDFs can name. `characters.figures` does the drawing.

An address holds the look itself, signed. It names no fighter and needs no sign-in, so only someone who was sent a look
can ask for it, and the answer says nothing about who exists. Making an address draws nothing.
"""

from .pictures import card_data_url, card_url, effect_url, figure_data_url, figure_url, poses_url

__all__ = ["card_data_url", "card_url", "effect_url", "figure_data_url", "figure_url", "poses_url"]
