"""Blade duels: a quicker, deadlier way to run a sword fight between two."""
