"""The rules of blade duels. Pure: no Django."""

ID = "blade-duel"
