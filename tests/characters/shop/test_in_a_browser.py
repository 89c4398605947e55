from django.urls import reverse
from playwright.sync_api import expect

from tests.characters.factories import approved


def test_a_moves_upgrades_load_when_it_is_opened(screens, player):
    sora = approved(player)
    phone = screens.phone(player.user)
    phone.goto(reverse("characters:advances", args=[sora.campaign_id, sora.pk]) + "?aisle=upgrade")
    expect(phone.locator(".wares")).to_have_count(1)

    kick = phone.locator("#shop details").filter(has=phone.get_by_text("Kick", exact=True))
    kick.locator("summary").click()
    expect(phone.locator(".wares")).to_have_count(2)
    kick.get_by_role("link", name="Accurate").click()

    expect(phone.get_by_role("heading", name="Accurate on Kick")).to_be_visible()
