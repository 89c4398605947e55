import pytest
from django.db import connection

from tests.cast import make_user
from tests.support.fixtures import lend
from tests.support.servers import AppServer
from tests.thrash_site.live.scoreboard import CREATE_TABLE


@pytest.fixture(scope="module")
def _board_server(test_database_url):
    server = AppServer(test_database_url, settings="tests.thrash_site.live.settings").start()
    yield server
    server.stop()


@pytest.fixture
def server(_board_server, transactional_db):
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TABLE IF EXISTS board; {CREATE_TABLE}")
    with lend(_board_server):
        yield _board_server


@pytest.fixture
def pia(transactional_db):
    return make_user("Pia")
