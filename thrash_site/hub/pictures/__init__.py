"""The pages on which pictures are given to notes, NPCs and the campaign. `campaigns.pictures` stores them."""
