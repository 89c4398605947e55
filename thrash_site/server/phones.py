"""Whether the server is open to phones, which its owner can change while it runs.

The answer is whether a file exists in the data directory. So every web process reads the same one, the next start
remembers it, and a backup that is restored elsewhere does not open that machine. `phone_listener` acts on it.
"""

import os
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

from django.conf import settings

from thrash_site.server import data, lan

FILE_NAME = "open-to-phones"


class CannotOpen(Exception):
    """The message says why, for the server's owner."""


@dataclass(frozen=True)
class PhoneAccess:
    file: Path
    port: int

    @property
    def is_open(self) -> bool:
        return self.file.exists()

    def open(self) -> None:
        self.address()
        try:
            data.prepare(self.file.parent)
            self.file.touch()
        except OSError as error:
            raise CannotOpen(f"Cannot write in {self.file.parent}: {error.strerror}.") from error

    def close(self) -> None:
        self.file.unlink(missing_ok=True)

    def address(self) -> str:
        """Where phones would connect. It is worked out afresh, since a laptop changes networks."""
        if lan.is_behind_wsl_nat():
            raise CannotOpen("WSL 2 keeps this server off the network. Start it with ./run --lan to see the steps.")
        addresses = lan.addresses()
        if not addresses:
            raise CannotOpen(lan.NO_NETWORK)
        try:
            if ip_address(addresses[0]).is_global:
                raise CannotOpen(f"This computer’s address, {addresses[0]}, is open to the internet. Use HTTPS.")
            self.bind(addresses[0]).close()
        except ValueError as error:
            raise CannotOpen("THRASH_LAN_ADDRESS must look like 192.168.1.20.") from error
        return addresses[0]

    def url(self) -> str:
        return f"http://{self.address()}:{self.port}"

    def bind(self, address: str) -> socket.socket:
        """A socket that is not listening yet. Each web process has its own, on the same port."""
        handle = socket.socket()
        try:
            handle.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            handle.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            handle.bind((address, self.port))
        except OSError as error:
            handle.close()
            raise CannotOpen(f"Cannot use port {self.port} of {address}: {error.strerror}.") from error
        return handle

    def publish(self) -> None:
        """Tell Django's settings, in this process and in those that it starts."""
        os.environ.update(THRASH_PHONES_FILE=str(self.file), THRASH_PHONES_PORT=str(self.port))


def phone_access() -> PhoneAccess | None:
    """None where it is not the owner's to change: with --lan, behind a proxy, or under another web server."""
    return PhoneAccess(Path(settings.PHONES_FILE), settings.PHONES_PORT) if settings.PHONES_FILE else None
