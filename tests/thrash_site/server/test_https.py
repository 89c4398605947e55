"""Behind a reverse proxy. Here the proxy is 127.0.0.1, and 127.0.0.2 is someone who has gone round it."""

import os
import secrets
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlencode

from axes.models import AccessAttempt
from django.urls import reverse

from tests.support.servers import HOST, ROOT, AppServer

PUBLIC_URL = f"https://{HOST}"
TOKEN = "t" * 32


def ask(server, path, *, form=None, source="127.0.0.1", client="192.0.2.7", scheme="https"):
    headers = {
        "Host": HOST,
        "Origin": f"{scheme}://{HOST}",
        "X-Forwarded-For": client,
        "X-Forwarded-Proto": scheme,
        "Cookie": f"csrftoken={TOKEN}",
        "X-CSRFToken": TOKEN,
        "Content-Type": "application/x-www-form-urlencoded",
    }
    http = HTTPConnection("127.0.0.1", server.port, timeout=30, source_address=(source, 0))
    try:
        http.request("POST" if form else "GET", path, urlencode(form) if form else None, headers)
        with http.getresponse() as response:
            return response
    finally:
        http.close()


def guess(server, **how):
    ask(server, reverse("accounts:sign_in"), form={"username": "Pia", "password": "a guess"}, **how)
    return list(AccessAttempt.objects.values_list("ip_address", flat=True))


def test_djangos_deployment_checks_pass():
    env = {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "thrash_site.settings",
        "THRASH_PUBLIC_URL": PUBLIC_URL,
        "THRASH_SECRET_KEY": secrets.token_urlsafe(50),
    }
    command = [sys.executable, "-m", "django", "check", "--deploy", "--fail-level", "WARNING"]

    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr


def test_only_the_proxy_is_believed(transactional_db, test_database_url):
    server = AppServer(test_database_url)
    server.env["THRASH_PUBLIC_URL"] = PUBLIC_URL
    server.start()
    try:
        page = ask(server, reverse("accounts:sign_in"))
        assert (page.status, page.headers["Strict-Transport-Security"]) == (200, "max-age=31536000")
        assert "; Secure" in page.headers["Set-Cookie"]
        assert guess(server, client="198.51.100.1, 192.0.2.7") == ["192.0.2.7"]  # the first is the client's own claim

        assert ask(server, "/about/", scheme="http").headers["Location"] == f"{PUBLIC_URL}/about/"
        assert ask(server, "/healthz", scheme="http").status == 200
        if sys.platform == "linux":  # elsewhere, loopback has one address
            assert ask(server, "/about/", source="127.0.0.2").headers["Location"] == f"{PUBLIC_URL}/about/"
    finally:
        server.stop()


def test_plain_http_is_left_alone_and_believes_no_proxy(server):
    page = ask(server, reverse("accounts:sign_in"))

    assert (page.status, page.headers["Strict-Transport-Security"]) == (200, None)
    assert "Secure" not in page.headers["Set-Cookie"]
    assert guess(server, scheme="http") == ["127.0.0.1"]
