"""Sending a fighter's forms as the pages do."""

from uuid import uuid4

from django.contrib.messages import get_messages
from django.urls import reverse

from characters.models import Fighter
from characters.services import ledger


def url(name, fighter, *more):
    return reverse(f"characters:{name}", args=[fighter.campaign_id, fighter.pk, *more])


def post(client, name, fighter, *more, **data):
    return client.post(url(name, fighter, *more), {"once": uuid4(), **data})


def command(client, fighter, do, **data):
    """One builder command, through htmx."""
    return client.post(url("build", fighter, "concept"), {"do": do, **data}, headers={"HX-Request": "true"})


def told(response):
    """What the toast says."""
    return response.headers.get("HX-Trigger") or " ".join(str(each) for each in get_messages(response.wsgi_request))


def fresh(fighter):
    return Fighter.objects.get(pk=fighter.pk)


def give(gm, fighter, destiny=0, advances=0):
    ledger.adjust(fighter=fighter, destiny=destiny, advances=advances, reason="A gift", by=gm.user, key=uuid4())


def purse(fighter):
    held = ledger.balance(fighter)
    return held.destiny, held.advances
