import json

from django.urls import reverse
from playwright.sync_api import expect

from tests.characters.factories import SORA, approved
from tests.characters.pages import fresh


def test_enter_reads_the_sheet_again_and_rebuilds_nobody(screens, campaign, gm, player):
    sora = approved(player)
    homebrew = {"entries": {"traits": {"house-luck": {"name": "Luck", "summary": "Lucky.", "kind": "edge"}}}}
    newer = SORA.replace(traits=[{"id": "house-luck"}]).as_json() | {"homebrew": homebrew}
    page = screens.laptop(gm.user)
    page.goto(reverse("characters:import", args=[campaign.pk]))
    page.locator("textarea[name=text]").fill(json.dumps(newer))
    page.get_by_role("button", name="Read it").click()
    rebuild = page.get_by_role("button", name="Rebuild Sora from this sheet")
    expect(rebuild).to_be_visible()

    with page.expect_navigation():
        page.get_by_label("Add the homebrew").press("Enter")

    expect(rebuild).to_be_visible()
    assert not fresh(sora).is_rebuilding
