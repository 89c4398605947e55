"""The pages of the GM's reusable NPCs. Their rules are in `combat.npcs`."""
