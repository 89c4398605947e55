"""The people in every test: Gwen runs Neon Dojo for Pia and Quinn, Wanda watches, and Otto runs another campaign."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Barrier

import pytest
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.base import VALID_KEY_CHARS
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.utils.crypto import get_random_string

from campaigns.models import Campaign, Member
from thrash_site.accounts.models import User

PASSWORD = "rising-dragon-77"


@cache
def hashed_password():
    return make_password(PASSWORD)


def make_user(name, **fields):
    return User.objects.create(username=name, password=hashed_password(), **fields)


def seat(campaign, name, role=Member.Role.PLAYER):
    return Member.objects.create(campaign=campaign, user=make_user(name), role=role)


def session_for(user):
    """The key of a new session in which they are signed in. One query, where `force_login` takes a dozen."""
    held = {
        auth.SESSION_KEY: str(user.pk),
        auth.BACKEND_SESSION_KEY: "django.contrib.auth.backends.ModelBackend",
        auth.HASH_SESSION_KEY: user.get_session_auth_hash(),
    }
    store = SessionStore()
    row = Session.objects.create(
        session_key=get_random_string(32, VALID_KEY_CHARS),
        session_data=store.encode(held),
        expire_date=store.get_expiry_date(),
    )
    return row.session_key


def client_for(user):
    client = Client()
    client.cookies[settings.SESSION_COOKIE_NAME] = session_for(user)
    return client


def new_account(name, password=PASSWORD):
    """What someone types into a sign-up form."""
    return {"username": name, "password": password, "again": password}


def at_once(act, people):
    """Call `act` for each at the same instant, on separate connections. Gives what each returned or raised."""
    start = Barrier(len(people))

    def take_part(person):
        start.wait()
        try:
            return act(person)
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(people)) as pool:
        return list(pool.map(take_part, people))


@pytest.fixture
def campaign(db):
    return Campaign.objects.create(name="Neon Dojo")


@pytest.fixture
def other_campaign(db):
    return Campaign.objects.create(name="Harbour Brawl")


@pytest.fixture
def gm(campaign):
    return seat(campaign, "Gwen", Member.Role.GM)


@pytest.fixture
def player(campaign):
    return seat(campaign, "Pia")


@pytest.fixture
def other_player(campaign):
    return seat(campaign, "Quinn")


@pytest.fixture
def co_gm(campaign):
    return seat(campaign, "Cory", Member.Role.CO_GM)


@pytest.fixture
def spectator(campaign):
    return seat(campaign, "Wanda", Member.Role.SPECTATOR)


@pytest.fixture
def outsider(other_campaign):
    return seat(other_campaign, "Otto", Member.Role.GM)


@pytest.fixture
def server_owner(db):
    """A user, not a member: Sam owns the server and plays in no campaign."""
    return make_user("Sam", is_superuser=True)


@pytest.fixture
def gm_client(gm):
    return client_for(gm.user)


@pytest.fixture
def player_client(player):
    return client_for(player.user)


@pytest.fixture
def other_player_client(other_player):
    return client_for(other_player.user)


@pytest.fixture
def spectator_client(spectator):
    return client_for(spectator.user)


@pytest.fixture
def outsider_client(outsider):
    return client_for(outsider.user)


@pytest.fixture
def server_owner_client(server_owner):
    return client_for(server_owner)
