"""Writing and finding notes, through the services and through the pages."""

import re
from dataclasses import replace
from uuid import uuid4

from django.urls import reverse

from thrash_site.hub.journal import services
from thrash_site.hub.journal.merging import NoteDraft
from thrash_site.hub.search.services import search


def write(member, title, body="", *, kind="person", secret=False, fighters=(), sessions=()):
    links = services.Links({each.pk for each in fighters}, {each.number for each in sessions})
    return services.write_note(member=member, draft=NoteDraft(kind, title, body, secret), links=links, key=uuid4())


def url(name, member, *args):
    return reverse(f"hub:{name}", args=[member.campaign_id, *args])


class Editor:
    """A note's form, open on one device."""

    def __init__(self, client, note, query=""):
        self.client = client
        self.url = reverse("hub:edit_note", args=[note.campaign_id, note.pk])
        self._read(client.get(self.url + query))

    def save(self, **changes):
        response = self.client.post(self.url, self.values | changes)
        if response.status_code != 302:
            self._read(response)
        return response

    def _read(self, response):
        self.values = {field.name: field.value() for field in response.context["form"] if field.value()}


def text_of(pieces):
    return "".join(f"[{piece.text}]" if piece.marked else piece.text for piece in pieces)


def titles(member, query, **options):
    results = search(member, query, **options)
    return ["".join(piece.text for piece in hit.title) for hit in results.hits] if results else []


def without_tokens(response):
    """The page, less what is random on every load."""
    return re.sub(r'(CSRFToken": "|name="(?:csrfmiddlewaretoken|once)" value=")[^"]+', r"\1", response.text)


def change(member, note, **changes):
    note.refresh_from_db()
    draft = replace(note.draft_for(member), **changes)
    return services.change_note(member=member, note=note, draft=draft, seen=note.stamp_for(member))


def links_of(html):
    """The address and the words of each link that leads somewhere."""
    return re.findall(r'<a class="link(?: secret)?" href="([^"]+)"[^>]*>([^<]*)</a>', html)
