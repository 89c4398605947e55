"""What every page shares: its colours, its meters and how it reports a failure."""

import re
from itertools import product

import pytest
from django.conf import settings
from django.template.loader import render_to_string
from playwright.sync_api import expect


def colours(theme):
    night, day = (settings.ASSET_DIR / "static/css/tokens.css").read_text().split('[data-theme="light"]')
    return dict(re.findall(r"--([\w-]+): #(\w{6});", night + day if theme == "light" else night))


def luminance(colour):
    channels = [byte / 255 for byte in bytes.fromhex(colour)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize(
    ("inks", "grounds", "least"),
    [
        ("text muted accent link good warn bad ruling", "bg surface raised", 4.5),
        ("on-fill", "gold hot ice", 4.5),
        ("edge", "bg surface raised", 3),
        ("health health-low trail ki super", "slot", 3),
    ],
)
def test_every_ink_can_be_read_on_every_ground(theme, inks, grounds, least):
    """axe cannot measure text on a slanted shape or a pattern, so the palette itself is held to WCAG AA."""
    palette = colours(theme)
    for ink, ground in product(inks.split(), grounds.split()):
        darker, lighter = sorted(luminance(palette[name]) for name in (ink, ground))
        assert (lighter + 0.05) / (darker + 0.05) >= least, f"{ink} on {ground}"


@pytest.mark.parametrize(("value", "most", "width"), [(12, 48, 25), (-5, 48, 0), (60, 48, 100), (0, 0, 0)])
def test_a_bar_stays_in_its_slot_and_gives_its_true_number(value, most, width):
    html = render_to_string("components/health_bar.html", {"value": value, "max": most})

    assert {float(found) for found in re.findall(r'width="(.+?)"', html)} == {width}
    assert f">{value}<" in html


def test_ap_pips_light_what_is_left():
    html = render_to_string("components/ap_pips.html", {"value": 2, "max": 6})

    assert (html.count('"pip lit"'), html.count('"pip"')) == (2, 4)


def test_the_server_error_page_needs_no_request_or_database():
    assert "K.O." in render_to_string("500.html")


def test_a_chosen_theme_outlasts_the_page(screens):
    page = screens.laptop(color_scheme="dark")
    page.goto("/about/")

    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()

    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_a_failed_htmx_request_says_why_and_leaves_the_page(screens, player):
    screens.allow("status of 403|net::ERR_|htmx:")
    page = screens.phone(player.user)
    page.goto("/about/")

    def post():
        page.evaluate("url => { htmx.ajax('POST', url, 'h1').catch(() => {}) }", f"/c/{player.campaign_id}/settings/")

    post()
    expect(page.locator("#toasts")).to_contain_text("Only the GM can do that.")
    page.context.set_offline(True)
    post()
    expect(page.locator("#toasts")).to_contain_text("out of reach")
    expect(page.locator("h1")).to_have_text("About Thrash Arcade")

    page.context.set_offline(False)
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    post()
    expect(page).to_have_url(re.compile(r"/sign-in/\?next=/about/$"))
