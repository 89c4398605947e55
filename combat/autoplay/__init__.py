"""Bots in live fights. A seat says who plays it, the encounter says when a bot is next due, and a chore moves it."""
