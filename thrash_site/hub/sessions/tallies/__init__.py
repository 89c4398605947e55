"""Numbers that the GM types in for the whole party: from paper, or to bring a late joiner level."""
