"""A form in an open tab, without the cost of a browser."""

from html.parser import HTMLParser

from django.urls import reverse


class Page(HTMLParser):
    """It sends what a browser would, however old the page has grown. A change to None unticks a box."""

    def __init__(self, client, address, posts_to=None):
        super().__init__()
        self.client, self.url = client, posts_to or address
        self._read(client.get(address))

    def _read(self, response):
        self.fields, self._textarea, self.text = {}, None, response.text
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self._select = attrs["name"]
        elif tag == "textarea":
            self._textarea = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.fields[self._select] = attrs["value"]
        elif tag == "input" and (attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs):
            self.fields[attrs.get("name", "")] = attrs.get("value", "on" if "checked" in attrs else "")

    def handle_data(self, data):
        if self._textarea:
            self.fields[self._textarea], self._textarea = data.removeprefix("\n"), None

    def save(self, rows=None, **changes):
        """`rows` is {fighter: {field: value}}. A form that comes back takes the tab's place."""
        changes |= {f"{who.pk}-{name}": value for who, row in (rows or {}).items() for name, value in row.items()}
        data = {name: value for name, value in (self.fields | changes).items() if value is not None}
        response = self.client.post(self.url, data)
        if response.status_code == 200:
            self._read(response)
        return response


class Tab(Page):
    """A campaign's page, by its route."""

    def __init__(self, client, route, campaign, *more):
        super().__init__(client, reverse(route, args=[campaign.pk, *more]))
