"""The files that the manual gives a club to copy."""

import re
from configparser import ConfigParser

from tests.support.servers import ROOT

EXAMPLES = ROOT / "docs" / "examples"


def test_nginx_listens_on_ipv6_as_it_does_on_ipv4():
    listeners = re.findall(r"listen (.+?);", (EXAMPLES / "nginx.conf").read_text())

    assert sorted(listeners) == ["443 ssl http2", "80", "[::]:443 ssl http2", "[::]:80"]


def test_the_unit_may_write_backups_outside_its_data_and_starts_without_that_directory():
    unit = ConfigParser()
    unit.read(EXAMPLES / "thrash.service")

    assert (unit["Service"]["ProtectSystem"], unit["Service"]["ReadWritePaths"]) == ("strict", "-/var/backups/thrash")
