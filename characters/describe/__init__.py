"""“Describe your fighter”: a finished draft from an archetype, a style and signature moves."""
