"""Read-only queries that span several apps, for the campaign's home page."""
