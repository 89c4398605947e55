"""The Print page, and the documents that are not about one fighter."""
