"""A whole campaign as one file, `thrash-campaign/1`. docs/your-data.md describes it."""
