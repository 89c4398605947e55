"""The GM's reusable NPCs. `lists` is pure: the move lists, and how they scale and are copied into a fight."""
