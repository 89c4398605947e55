"""Every change to a tournament. `following` is called by a fight's own write path, so this package imports nothing."""
