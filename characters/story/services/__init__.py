"""Everything that changes a hook or a beat."""
