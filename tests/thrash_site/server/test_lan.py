from ipaddress import IPv4Address

import pytest

from thrash_site.server import StartupError, lan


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
