"""The campaign's journal, and the search across all that the campaign has written."""
