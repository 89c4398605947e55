"""The journal as a vault: a zip of Markdown files and pictures, as Obsidian keeps them.

`importing.import_vault` and `exporting.export_vault` do the work. `files` reads the zip, `pages` makes a `Page` of each
Markdown file from its `properties`, and `syntax` turns Obsidian's Markdown into the journal's and back.
"""
