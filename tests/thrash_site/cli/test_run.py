"""What ./run does about system packages, on a pretend machine whose apt-get only writes down what it was asked."""

import os
import shutil

import pytest

from scripts import prepare


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Nothing is installed on it. Returns the directory that is its whole PATH."""
    (tmp_path / "env").symlink_to(shutil.which("env"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    asked = tmp_path / "asked"
    asked.touch()
    packages = [
        prepare.Package(package.name, package.need, lambda apt=package.apt: apt in asked.read_text(), package.apt)
        for package in prepare.PACKAGES
    ]
    monkeypatch.setattr(prepare, "PACKAGES", packages)
    return tmp_path


@pytest.fixture
def debian(machine):
    (machine / "apt-get").write_text(f'#!/bin/sh\necho "$@" >> "{machine}/asked"\n')
    (machine / "apt-get").chmod(0o755)
    return machine / "asked"


def test_it_says_what_it_installs_and_installs_only_what_the_command_needs(debian, capsys):
    prepare.install_system_packages({"printing"})

    assert "Installing Pango" in capsys.readouterr().out
    assert "libharfbuzz-subset0" in debian.read_text()
    assert "postgresql" not in debian.read_text()


def test_a_user_without_sudo_is_given_the_command(debian, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)

    with pytest.raises(SystemExit, match=r"As root, run: apt-get install .* postgresql"):
        prepare.install_system_packages({"database"})
    assert debian.read_text() == ""


def test_elsewhere_it_names_the_packages_and_goes_on_without_printing(machine, capsys):
    prepare.install_system_packages({"printing"})

    assert "libpango-1.0-0" in capsys.readouterr().out
