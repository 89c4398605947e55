from django.urls import reverse

from tests.characters.factories import approved
from tests.characters.pages import purse
from tests.characters.story.scenes import set_options


def test_enter_gives_nothing_from_a_text_field_or_a_tick_box(screens, campaign, gm, player):
    set_options(campaign, destiny_cap=10)
    sora = approved(player)
    page = screens.laptop(gm.user)
    page.goto(reverse("characters:ledger", args=[campaign.pk, sora.pk]))
    page.locator("[name=reason]").fill("Broke the dojo's door")

    for field in ("reason", "past_cap"):
        page.locator(f"[name={field}]").press("Enter")
    with page.expect_navigation():
        page.get_by_role("button", name="Take", exact=True).click()

    assert (purse(sora), sora.ledger.count()) == ((4, 0), 2)
