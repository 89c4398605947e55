from html.parser import HTMLParser

import pytest
from django.urls import reverse

from campaigns import services
from campaigns.forms import SettingsForm
from campaigns.rulebook import Options


class SettingsPage(HTMLParser):
    """An open tab: it sends what a browser would."""

    def __init__(self, client, campaign):
        super().__init__()
        self.client, self.url, self.fields = client, reverse("hub:settings", args=[campaign.pk]), {}
        self.feed(client.get(self.url).text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.fields[self.select] = attrs["value"]
        elif tag == "input" and (attrs["type"] not in ("radio", "checkbox") or "checked" in attrs):
            self.fields[attrs["name"]] = attrs.get("value", "on" if "checked" in attrs else "")

    def save(self, **changes):
        return self.client.post(self.url, self.fields | changes)


def test_the_page_offers_every_option():
    shown = [name for names in SettingsForm.SECTIONS.values() for name in names]

    assert sorted(shown) == sorted(SettingsForm.base_fields)
    assert set(shown) - {"name", "sessions_played"} == set(Options.model_fields) - {
        "format",
        "modules",
        "module_settings",
    }


def test_a_group_from_paper_enters_its_sessions_and_the_level_follows(gm_client, campaign):
    SettingsPage(gm_client, campaign).save(name="Old Dojo", sessions_played=9, advance_price=5, weapons="on")

    campaign.refresh_from_db()
    assert (campaign.name, campaign.power_level) == ("Old Dojo", 3)
    assert campaign.options == Options(advance_price=5, weapons=True)


def test_an_option_can_be_set_and_unset(gm_client, campaign):
    SettingsPage(gm_client, campaign).save(pinned_level=0, weapons="on")
    SettingsPage(gm_client, campaign).save()
    campaign.refresh_from_db()
    assert campaign.options == Options(pinned_level=0, weapons=True)

    SettingsPage(gm_client, campaign).save(pinned_level="", weapons="")
    campaign.refresh_from_db()
    assert campaign.options == Options()


def test_an_old_tab_saves_only_what_was_changed_in_it(gm_client, campaign):
    old_tab = SettingsPage(gm_client, campaign)
    SettingsPage(gm_client, campaign).save(groove="rage", weapons="on", pinned_level=3)
    services.finish_session(campaign=campaign, number=1)

    old_tab.save(advance_price=4)

    campaign.refresh_from_db()
    assert campaign.options == Options(groove="rage", weapons=True, pinned_level=3, advance_price=4)
    assert campaign.sessions_played == 1


@pytest.mark.parametrize(
    ("field", "typed"),
    [("sessions_played", 0), ("sessions_played", 10**30), ("sessions_per_level", 0), ("advance_price", "six")],
)
def test_bad_input_is_shown_at_its_field_and_nothing_typed_is_lost(gm_client, campaign, field, typed):
    services.finish_session(campaign=campaign, number=1)

    response = SettingsPage(gm_client, campaign).save(name="Renamed", **{field: typed})

    assert list(response.context["form"].errors) == [field]
    assert 'value="Renamed"' in response.text
    campaign.refresh_from_db()
    assert campaign.name == "Neon Dojo"
