"""The fight's pages as a browser would read and post them, without the browser."""

import json
from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.urls import reverse

HTMX = {"HX-Request": "true"}


@dataclass
class Form:
    attrs: dict
    fields: dict = field(default_factory=dict)  # what it would send untouched
    inputs: list = field(default_factory=list)
    buttons: list = field(default_factory=list)
    gets: list = field(default_factory=list)  # the addresses of the hx-gets inside it

    def values(self, name):
        return [each["value"] for each in self.inputs + self.buttons if each.get("name") == name]


class Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.all, self._open = [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if self._open and "hx-get" in attrs:
            self._open.gets.append(attrs["hx-get"])
        if tag == "form":
            self._open = Form(attrs)
            self.all.append(self._open)
        elif not self._open or "disabled" in attrs:
            return
        elif tag == "button":
            self._open.buttons.append(attrs)
        elif tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self._select not in self._open.fields):
            self._open.fields[self._select] = attrs["value"]
        elif tag == "input":
            self._open.inputs.append(attrs)
            if attrs["type"] not in ("radio", "checkbox") or "checked" in attrs:
                self._open.fields[attrs["name"]] = attrs.get("value", "on" if "checked" in attrs else "")

    def handle_endtag(self, tag):
        if tag == "form":
            self._open = None

    def having(self, attribute, value):
        return next(form for form in self.all if form.attrs.get(attribute) == value)


def url(name, fight, *more):
    return reverse(f"combat:{name}", args=[fight.campaign_id, fight.pk, *more])


def page(client, fight):
    return client.get(url("fight", fight)).text


def pad_of(client, fight, key):
    return Forms(page(client, fight)).having("data-fighter", key)


def send(client, form, **changes):
    return client.post(form.attrs["hx-post"], form.fields | changes, headers=HTMX)


def open_choice(client, form, **changes):
    (address,) = (each for each in form.gets if each.endswith("/choice/"))
    return client.get(address, form.fields | changes, headers=HTMX)


def toast_of(response):
    return json.loads(response.headers["HX-Trigger"])["toast"]["text"]
