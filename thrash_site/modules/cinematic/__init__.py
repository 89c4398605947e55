"""Fire and Grit: fights that build through a few probing blows to one team finisher."""
