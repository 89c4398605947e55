"""What a Thrash Arcade server needs from its machine: a data directory, a secret key, a database and a port."""


class StartupError(Exception):
    """The server cannot start. The message is one line, written for the person who ran the command."""
