"""What a Thrash Arcade server needs from its machine: a data directory, a secret key, a database and a port."""


class StartupError(Exception):
    """The server cannot start. The message is one line, written for the person who ran the command."""


class DatabaseUnusable(StartupError):
    """The database is there, but does not start or cannot be read. A restore may be the way on."""
