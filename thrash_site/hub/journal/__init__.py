"""The campaign's journal: notes in Markdown, with their history."""
