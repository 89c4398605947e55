"""Fighters' sheets and move cards as PDFs, and the record of who has printed which."""
