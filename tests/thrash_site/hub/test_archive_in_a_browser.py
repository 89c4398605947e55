from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.characters.factories import approved
from tests.characters.pages import url


def test_an_archive_offers_no_button_that_it_would_refuse(screens, gm, player, campaign):
    sora = approved(player)
    campaign.archived = timezone.now()
    campaign.save()
    laptop = screens.laptop(gm.user, timezone_id="America/Chicago")

    laptop.goto(url("manage", sora))
    expect(laptop.locator("main button:disabled").first).to_be_visible()
    expect(laptop.locator("main form[method=post] :is(button, input):enabled")).to_have_count(0)
    expect(laptop.locator("a", has_text="Sparring")).to_have_count(0)
    assert "zone=America/Chicago" in laptop.evaluate("document.cookie")

    laptop.goto(reverse("campaigns:members", args=[campaign.pk]))
    laptop.get_by_role("button", name="Bring the campaign back").click()
    expect(laptop.locator("a", has_text="Sparring")).not_to_have_count(0)
