"""The pages for motivations and hooks. They are here because a hook's NPCs come from the fights' roster too."""
