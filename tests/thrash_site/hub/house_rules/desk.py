"""The GM at the house rules pages, sending each form as a browser would."""

from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.rulebook import HouseRules

DRAGON_FANG = {"name": "Dragon Fang", "summary": "A bite.", "tier": "special", "av": "force + punch", "damage": 9}


def set_house_rules(campaign, banned=(), **entries):
    campaign.stored_house_rules = HouseRules(entries=entries, banned=banned).model_dump(mode="json")
    campaign.save()


class _Inputs(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.values, self._within = {}, None
        self.feed(html.partition("<main")[2])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and given["type"] == "checkbox":
            if "checked" in given:
                self.values.setdefault(given["name"], []).append(given.get("value", "on"))
        elif tag == "input":
            self.values.setdefault(given["name"], []).append(given.get("value", ""))
        elif tag in ("select", "textarea"):
            self._within = (tag, given["name"])
        elif tag == "option" and "selected" in given:
            self.values[self._within[1]] = given["value"]

    def handle_data(self, text):
        if self._within and self._within[0] == "textarea":
            self.values[self._within[1]], self._within = text, None


class Tab:
    """One page of the GM's, and the answer that it last got."""

    def __init__(self, client, campaign, route, *arguments):
        self.client, self.campaign = client, campaign
        self.url = reverse(f"hub:{route}", args=[campaign.pk, *arguments])
        self.response = client.get(self.url)

    @property
    def text(self):
        return self.response.text

    @property
    def inputs(self):
        return _Inputs(self.text).values

    @property
    def errors(self):
        return self.response.context["form"].errors

    def send(self, **typed):
        self.response = self.client.post(self.url, self.inputs | typed)
        self.campaign.refresh_from_db()
        return self

    def upload(self, content, mode="merge"):
        return self.send(file=SimpleUploadedFile("rules.json", content), mode=mode)

    def confirm(self):
        return self.send(step="confirm")

    def save(self, **typed):
        assert self.send(**typed).confirm().response.status_code == 302, self.errors
