"""Backups of a whole server. Knows nothing of the game: it copies the tables of every app that has migrations.

A backup holds data only, and names the migrations that shaped it. A restore builds that shape, loads the rows and
migrates on. So a backup needs no `pg_dump` of the right version, and moves between versions of PostgreSQL.
"""
