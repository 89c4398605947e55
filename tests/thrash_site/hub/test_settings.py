import pytest

from campaigns import services
from campaigns.forms import SettingsForm
from campaigns.rulebook import Options
from tests.characters.factories import GOROU, approved
from tests.tabs import Tab


def settings_page(client, campaign):
    return Tab(client, "hub:settings", campaign)


def test_the_page_offers_every_option():
    shown = [name for names in SettingsForm.SECTIONS.values() for name in names]

    assert sorted(shown) == sorted(SettingsForm.base_fields)
    assert set(shown) - {"name", "language", "sessions_played"} == set(Options.model_fields) - {
        "format",
        "modules",
        "module_settings",
    }


def test_a_group_from_paper_enters_its_sessions_and_the_level_follows(gm_client, campaign):
    settings_page(gm_client, campaign).save(name="Old Dojo", sessions_played=9, advance_price=5, weapons="on")

    campaign.refresh_from_db()
    assert (campaign.name, campaign.power_level) == ("Old Dojo", 3)
    assert campaign.options == Options(advance_price=5, weapons=True)


def test_an_option_can_be_set_and_unset(gm_client, campaign):
    settings_page(gm_client, campaign).save(pinned_level=0, weapons="on")
    settings_page(gm_client, campaign).save()
    campaign.refresh_from_db()
    assert campaign.options == Options(pinned_level=0, weapons=True)

    settings_page(gm_client, campaign).save(pinned_level="", weapons="")
    campaign.refresh_from_db()
    assert campaign.options == Options()


def test_an_old_tab_saves_only_what_was_changed_in_it(gm_client, campaign):
    old_tab = settings_page(gm_client, campaign)
    settings_page(gm_client, campaign).save(groove="rage", weapons="on", pinned_level=3)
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

    response = settings_page(gm_client, campaign).save(name="Renamed", **{field: typed})

    assert list(response.context["form"].errors) == [field]
    assert 'value="Renamed"' in response.text
    campaign.refresh_from_db()
    assert campaign.name == "Neon Dojo"


def test_a_change_that_reaches_a_sheet_is_shown_first_and_saved_only_as_shown(gm_client, campaign, player):
    approved(player)
    approved(player, GOROU)
    tab = settings_page(gm_client, campaign)

    preview = tab.save(no_ki="on").context["preview"]
    assert [(each.fighter.name, bool(each.problems)) for each in preview["fighters"]] == [("Sora", True)]

    tab.save(pinned_level=0)
    assert "Strength is 7; at power level 0 the most is 6." in tab.text
    campaign.refresh_from_db()
    assert campaign.options == Options()

    assert tab.save().status_code == 302
    campaign.refresh_from_db()
    assert campaign.options == Options(no_ki=True, pinned_level=0)


def test_a_change_that_no_sheet_notices_is_saved_at_once(gm_client, campaign, player):
    approved(player)

    settings_page(gm_client, campaign).save(destiny_cap=12)

    campaign.refresh_from_db()
    assert campaign.options == Options(destiny_cap=12)
