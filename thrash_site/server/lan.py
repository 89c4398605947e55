"""This machine's address on the local network, read from its interfaces without sending anything."""

import fcntl
import socket
import struct
import sys
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

from thrash_site.server import StartupError

GET_ADDRESS = 0xC0206921 if sys.platform == "darwin" else 0x8915  # SIOCGIFADDR
VIRTUAL = ("br-", "bridge", "docker", "tailscale", "tap", "tun", "utun", "vboxnet", "veth", "virbr", "vmnet", "wg")


def environment(given: Mapping[str, str], addresses: list[str], port: int) -> dict[str, str]:
    """The settings that let phones in. A public address that the owner has set stands."""
    if not addresses and not given.get("THRASH_PUBLIC_URL"):
        raise StartupError("This machine is on no network. Join the table's Wi-Fi or start a hotspot, then try again.")
    name = socket.gethostname().removesuffix(".local")
    hosts = [given.get("THRASH_ALLOWED_HOSTS"), name, f"{name}.local", *addresses]
    return {
        "THRASH_PUBLIC_URL": given.get("THRASH_PUBLIC_URL") or f"http://{addresses[0]}:{port}",
        "THRASH_ALLOWED_HOSTS": ",".join(filter(None, hosts)),
    }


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
