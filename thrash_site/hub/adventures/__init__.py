"""Something to play tonight: the six frames, and the ready adventure.

Both are TOML in `data/`, which `content` reads and checks. `services` copies them into a campaign as ordinary notes,
NPCs, fights and scenes, which are then the GM's to change. After changing a foe or a line-up, run
`scripts/measure_adventure.py --save`, since the scenes' notes quote its win rates.
"""
