"""Motivations and story hooks in play: compels, complications and aid. Each such moment is a `Beat`."""
