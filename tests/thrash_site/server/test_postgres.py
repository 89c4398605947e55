import os
import signal
import stat

import psycopg
import pytest

from tests.support.servers import wait_for
from thrash_site.server import StartupError, data
from thrash_site.server.postgres import PrivatePostgres


def ask(postgres, query):
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        cursor = connection.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


def test_commands_share_one_server_and_the_last_one_out_stops_it(data_directory):
    directory = data.prepare(data_directory / f"Gwen's $games, 竜 {'very ' * 25}long")
    first, second = PrivatePostgres(directory, durable=False), PrivatePostgres(directory, durable=False)

    with first:
        assert ask(first, "SHOW listen_addresses") == ""
        assert ask(first, "SELECT lower('RYŪ')") == "ryū"
        second.__enter__()
    assert ask(second, "SELECT 1") == 1
    second.__exit__()

    with pytest.raises(psycopg.OperationalError):
        ask(second, "SELECT 1")
    assert not second.socket_directory.exists()


def test_data_survives_a_crash_that_leaves_a_stale_pid_file(data_directory):
    with PrivatePostgres(data_directory, durable=False) as postgres:
        ask(postgres, "CREATE TABLE ledger AS SELECT 6 AS destiny")
        pid_file = postgres.cluster / "postmaster.pid"
        pid, rest = pid_file.read_text().split("\n", 1)
        os.kill(int(pid), signal.SIGQUIT)
        wait_for(lambda: not pid_file.exists(), "PostgreSQL to die")
    pid_file.write_text(f"{os.getpid()}\n{rest}")  # the id now belongs to something else

    with PrivatePostgres(data_directory, durable=False) as postgres:
        assert ask(postgres, "SELECT destiny FROM ledger") == 6


def test_data_from_a_version_that_is_not_installed_names_it(data_directory):
    with PrivatePostgres(data_directory, durable=False) as postgres:
        pass
    (postgres.cluster / "PG_VERSION").write_text("99\n")

    with pytest.raises(StartupError, match="needs PostgreSQL 99"), postgres:
        pass


@pytest.mark.skipif(os.geteuid() != 0, reason="only root runs PostgreSQL as another user")
def test_a_directory_that_postgres_cannot_reach_is_refused_and_not_opened_up(data_directory):
    home = data_directory / "home"
    home.mkdir(mode=0o700)

    with pytest.raises(StartupError, match=f"may not enter {home}"), PrivatePostgres(data.prepare(home / "thrash")):
        pass
    assert stat.S_IMODE(home.stat().st_mode) == 0o700


def test_a_directory_with_other_things_in_it_keeps_its_permissions(tmp_path):
    (tmp_path / "notes.txt").touch()
    tmp_path.chmod(0o750)

    assert stat.S_IMODE(data.prepare(tmp_path).stat().st_mode) == 0o750


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = data.secret_key(tmp_path)

    assert len(key) >= 50
    assert data.secret_key(tmp_path) == key
    assert [(path.name, stat.S_IMODE(path.stat().st_mode)) for path in tmp_path.iterdir()] == [("secret-key", 0o600)]


def test_a_cluster_that_was_set_aside_comes_back_if_its_replacement_fails(data_directory):
    with PrivatePostgres(data_directory, durable=False) as postgres:
        ask(postgres, "CREATE TABLE ledger AS SELECT 6 AS destiny")
        with pytest.raises(StartupError, match="Stop the server"), PrivatePostgres(data_directory).set_aside():
            pass

    with pytest.raises(KeyboardInterrupt), postgres.set_aside(), PrivatePostgres(data_directory, durable=False):
        raise KeyboardInterrupt

    with PrivatePostgres(data_directory, durable=False) as postgres:
        assert ask(postgres, "SELECT destiny FROM ledger") == 6
