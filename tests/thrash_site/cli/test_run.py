"""What ./run does about system packages, on a pretend machine whose apt-get only writes down what it was asked."""

import os
import shutil
import subprocess
import venv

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


def test_a_name_that_this_system_lacks_stops_no_other_package(debian, capsys):
    apt_get = debian.with_name("apt-get")
    apt_get.write_text(apt_get.read_text().replace("\n", '\ncase "$*" in *harfbuzz*) exit 100 ;; esac\n', 1))

    prepare.install_system_packages({"printing", "database"})

    assert "postgresql" in debian.read_text()
    assert "Going on without HarfBuzz, so" in capsys.readouterr().out


def test_an_environment_from_another_version_of_python_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr(prepare, "VENV", tmp_path)
    monkeypatch.setattr(prepare, "PYTHON", tmp_path / "bin" / "python")
    venv.create(tmp_path, symlinks=True)
    (packages,) = tmp_path.glob("lib/python3*")
    (packages / "site-packages" / "pip").mkdir()
    (tmp_path / "bin" / "pip").touch()
    (record := tmp_path / "installed app.txt").touch()
    prepare.make_venv()
    assert record.exists()

    packages.rename(packages.with_name("python3.10"))
    prepare.make_venv()

    assert not record.exists()
    assert prepare.venv_works()


def test_git_bash_is_sent_to_wsl():
    done = subprocess.run(
        [prepare.ROOT / "run"], env={**os.environ, "MSYSTEM": "MINGW64"}, capture_output=True, text=True
    )

    assert (done.returncode, done.stderr) == (
        1,
        "Error: on Windows, run this inside WSL 2. docs/server/hosting.md has the steps.\n",
    )


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_for_windows_checks_the_script_out_with_unix_line_ends(tmp_path):
    for name in ("run", ".gitattributes"):
        shutil.copy(prepare.ROOT / name, tmp_path)
    for command in ("init", "add .", "checkout-index --all --prefix=windows/"):
        subprocess.run(["git", "-c", "core.autocrlf=true", *command.split()], cwd=tmp_path, check=True)

    assert b"\r" not in (tmp_path / "windows" / "run").read_bytes()
