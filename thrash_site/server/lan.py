"""This machine's address on the local network, read from its interfaces without sending anything."""

import fcntl
import socket
import struct
import sys
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

GET_ADDRESS = 0xC0206921 if sys.platform == "darwin" else 0x8915  # SIOCGIFADDR
VIRTUAL = ("br-", "bridge", "docker", "tailscale", "tap", "tun", "utun", "vboxnet", "veth", "virbr", "vmnet", "wg")


def addresses() -> list[str]:
    """The likeliest for a phone at the table comes first."""
    return rank(_interfaces(), _default_routes())


def rank(interfaces: dict[str, IPv4Address], default_routes: set[str]) -> list[str]:
    def unlikeliness(name: str) -> tuple[bool, ...]:
        address = interfaces[name]
        return name.startswith(VIRTUAL), address.is_link_local, name not in default_routes, not address.is_private

    return [str(interfaces[name]) for name in sorted(interfaces, key=unlikeliness) if not interfaces[name].is_loopback]


def _interfaces() -> dict[str, IPv4Address]:
    found = {}
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, name in socket.if_nameindex():
            with suppress(OSError):  # it has no IPv4 address
                found[name] = IPv4Address(fcntl.ioctl(handle, GET_ADDRESS, struct.pack("256s", name.encode()))[20:24])
    return found


def _default_routes() -> set[str]:
    try:
        routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()]
    except OSError:
        return set()
    return {route[0] for route in routes if route[1:2] == ["00000000"]}
