"""Backups of a whole server. Knows nothing of the game: it copies the tables of every app but the job queue.

A backup holds data only, and names the migrations that had been applied. A restore applies those, loads the rows and
applies the rest. So a backup needs no `pg_dump` of the right version, and moves between versions of PostgreSQL.
"""
