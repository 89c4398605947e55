"""This machine's address on the local network, read from its interfaces without sending anything."""

import fcntl
import os
import platform
import socket
import struct
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

from thrash_site.server import StartupError

GET_ADDRESS = 0xC0206921 if sys.platform == "darwin" else 0x8915  # SIOCGIFADDR
VIRTUAL_INTERFACES = (
    "br-",
    "bridge",
    "docker",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vboxnet",
    "veth",
    "virbr",
    "vmnet",
    "wg",
)
NO_NETWORK = "This machine is on no network. Join the table's Wi-Fi or start a hotspot, then try again."
WSL_ADVICE = """Phones cannot join yet: WSL 2 keeps this server on a network of its own, inside Windows.
To put it on Windows' network (Windows 11 22H2 or newer):
  1. Write these two lines in the file %UserProfile%\\.wslconfig
       [wsl2]
       networkingMode=mirrored
  2. In PowerShell, as administrator, let the port in and restart WSL:
       New-NetFirewallHyperVRule -Name Thrash -DisplayName Thrash -Direction Inbound -Protocol TCP -LocalPorts {port} `
         -VMCreatorId '{{40E0AC32-46A5-438A-A0B2-2B479E8F2E90}}'
       wsl --shutdown
  3. Start this again.
For Windows 10, see docs/server/hosting.md."""


def is_behind_wsl_nat() -> bool:
    """Whether this is WSL 2 in its default mode, where no other device can reach us. WSL 1 has Windows' address."""
    if "microsoft-standard" not in platform.release():
        return False
    try:
        mode = subprocess.run(["wslinfo", "--networking-mode"], capture_output=True, text=True).stdout
    except OSError:  # a WSL from before there were other modes
        return True
    return mode.strip() not in ("mirrored", "bridged")


def environment(given: Mapping[str, str], addresses: list[str], port: int) -> dict[str, str]:
    """The settings that let phones in. A public address that the owner has set stands."""
    if not addresses and not given.get("THRASH_PUBLIC_URL"):
        raise StartupError(NO_NETWORK)
    name = socket.gethostname().removesuffix(".local")
    hosts = [given.get("THRASH_ALLOWED_HOSTS"), name, f"{name}.local", *addresses]
    return {
        "THRASH_PUBLIC_URL": given.get("THRASH_PUBLIC_URL") or f"http://{addresses[0]}:{port}",
        "THRASH_ALLOWED_HOSTS": ",".join(filter(None, hosts)),
    }


def addresses() -> list[str]:
    """The likeliest for a phone at the table comes first. If the owner has named one, it is the only one."""
    if named := os.environ.get("THRASH_LAN_ADDRESS"):
        return [named]
    return rank(_interfaces(), _default_routes())


def rank(interfaces: dict[str, IPv4Address], default_routes: set[str]) -> list[str]:
    def sort_key(name: str) -> tuple[bool, ...]:
        address = interfaces[name]
        return (
            name.startswith(VIRTUAL_INTERFACES),
            address.is_link_local,
            name not in default_routes,
            not address.is_private,
        )

    return [str(interfaces[name]) for name in sorted(interfaces, key=sort_key) if not interfaces[name].is_loopback]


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
