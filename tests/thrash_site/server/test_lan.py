import os
import platform
from contextlib import nullcontext
from ipaddress import IPv4Address
from unittest.mock import patch

import pytest

from thrash_site.cli import hosting
from thrash_site.server import StartupError, lan, web


def test_the_wifi_comes_before_containers_and_tunnels():
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tun0": "10.8.0.2",
        "eth0": "10.1.1.5",
        "wlan0": "192.168.1.20",
    }

    ranked = lan.rank({name: IPv4Address(address) for name, address in found.items()}, {"tun0", "wlan0"})

    assert ranked == ["192.168.1.20", "10.1.1.5", "10.8.0.2", "172.17.0.1"]


def test_links_use_the_best_address_and_every_address_is_allowed():
    chosen = lan.environment({"THRASH_ALLOWED_HOSTS": "arcade.test"}, ["192.168.1.20", "10.1.1.5"], 8000)

    assert chosen["THRASH_PUBLIC_URL"] == "http://192.168.1.20:8000"
    assert {"arcade.test", "192.168.1.20", "10.1.1.5"} <= set(chosen["THRASH_ALLOWED_HOSTS"].split(","))


def test_a_machine_on_no_network_is_told_so():
    with pytest.raises(StartupError, match="no network"):
        lan.environment({}, [], 8000)


@pytest.mark.parametrize(
    ("kernel", "mode", "reachable"),
    [
        ("6.1.0-18-amd64", None, True),
        ("4.4.0-19041-Microsoft", None, True),
        ("5.15.133.1-microsoft-standard-WSL2", "mirrored", True),
        ("5.15.133.1-microsoft-standard-WSL2", "nat", False),
        ("4.19.128-microsoft-standard", None, False),
    ],
)
def test_wsl_2_explains_mirrored_networking_in_place_of_an_address_that_phones_cannot_reach(
    kernel, mode, reachable, tmp_path, monkeypatch, capsys
):
    if mode:
        (tmp_path / "wslinfo").write_text(f"#!/bin/sh\necho {mode}\n")
        (tmp_path / "wslinfo").chmod(0o755)
    monkeypatch.setattr(platform, "release", lambda: kernel)
    monkeypatch.setattr(lan, "addresses", lambda: ["172.20.0.2"])
    monkeypatch.setattr(web, "until_stopped", nullcontext)
    monkeypatch.setattr(hosting, "supervise", lambda listener, workers: None)

    with patch.dict(os.environ, PATH=str(tmp_path)), hosting.open_site(port=0, on_lan=True) as site:
        site.serve([], workers=2)

    printed = capsys.readouterr().out
    assert ("172.20.0.2" in printed + site.public_url) == reachable
    assert ("networkingMode=mirrored" in printed) != reachable
