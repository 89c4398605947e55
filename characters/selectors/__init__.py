"""Read-only queries about fighters that several pages share."""
