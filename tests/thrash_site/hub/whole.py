"""Looking at everything at once: every row on the server, and every page of a campaign."""

import re
from html import unescape

from django.apps import apps
from django.urls import resolve

from campaigns.rows import columns
from thrash_site.accounts.models import User

LINK = re.compile(r'href="(/c/[^"#]*)')
SLOW = re.compile(r"/rules/.|/print/.|\.pdf|/pdf|/stream|/export/$|/build/|/lab/|/advances/.")


def our_tables():
    ours = ("campaigns", "characters", "combat", "thrash_site")
    return [table for table in apps.get_models(include_auto_created=True) if table.__module__.startswith(ours)]


def every_row(*but):
    return {
        table._meta.label: list(table._base_manager.order_by("pk").values(*(f.attname for f in columns(table))))
        for table in our_tables()
        if table not in (User, *but)
    }


def walk(client, campaign, *, each=99, only=""):
    """Follow the campaign's links, to at most `each` pages of a route. Gives the pages by address. None may fail."""
    pages, waiting, visits = {}, [campaign.get_absolute_url()], {}
    while waiting:
        address = waiting.pop(0)
        route = resolve(address).view_name
        if address in pages or visits.get(route, 0) >= each:
            continue
        visits[route] = visits.get(route, 0) + 1
        response = client.get(address)
        assert response.status_code < 500, address
        pages[address] = response.text if response.get("Content-Type", "").startswith("text/html") else ""
        links = (unescape(link).partition("?")[0] for link in LINK.findall(pages[address]))
        waiting += [link for link in links if not SLOW.search(link) and re.search(only, link)]
    return pages
