from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from combat.engine import gm_actions
from combat.models import Encounter
from combat.services import FighterPick
from tests.characters.factories import SORA, approved, npc
from tests.combat.scenes import begun, direct, do, in_order, knock_out, orders, set_value
from tests.support.screens import MOVING, assert_accessible, wait_until_live

TV = {"viewport": {"width": 1280, "height": 720}}
# Keeps every byte of the stream, and every effect, however briefly it shows.
RECORD = """
window.heard = "", window.effects = [];
const realFetch = fetch;
window.fetch = async (...request) => {
    const response = await realFetch(...request);
    const copy = response.clone().body.pipeThrough(new TextDecoderStream());
    copy.pipeTo(new WritableStream({ write: (text) => { heard += text; } })).catch(() => {});
    return response;
};
document.addEventListener("stage:cue", ({ detail }) => effects.push(`${detail.do} ${detail.text}`));
"""


def wait_for_effect(tv, effect):
    for _ in range(150):
        if effect in tv.evaluate("effects"):
            return
        tv.wait_for_timeout(100)
    raise AssertionError(f"{effect} is not among {tv.evaluate('effects')}")


def test_an_evening_on_the_tv_never_shows_the_secret_boss(screens, gm, player, campaign):
    screens.allow("status of 404")
    sora = approved(player, profile=SORA.profile.model_copy(update={"win_quote": "Mind the wind."}))
    gorou, boss = npc(campaign), npc(campaign, name="Nightshade")
    laptop, tv = screens.laptop(gm.user), screens.laptop(**TV, **MOVING)
    laptop.goto(f"/c/{campaign.pk}/fights/")
    laptop.get_by_role("link", name="Big screen").click()
    laptop.get_by_role("button", name="Make the link").click()
    expect(laptop.locator(".qr")).to_be_visible()
    assert_accessible(laptop)
    tv.add_init_script(RECORD)
    page = tv.goto(laptop.get_by_label("Link for a TV").input_value()).text()
    wait_until_live(tv)
    expect(tv.locator(".lobby-roster")).to_contain_text("Sora")
    assert_accessible(tv)

    fight = begun(sora, FighterPick(gorou, 2, health_shown="bar"), FighterPick(boss, 2, hidden=True))
    expect(tv.locator("#stage-set .splash")).to_contain_text("Gorou")
    in_order(fight, "sora")
    set_value(fight, "gorou", "health", 47)
    set_value(fight, "sora", "super", 10), set_value(fight, "sora", "ap", 20)
    expect(tv.locator("#life-sora.has-turn")).to_be_visible()
    do(fight, "sora", "attack:mega-attack", roll=7, on="gorou")
    wait_for_effect(tv, "cut-in Festival Night")
    expect(tv.locator(".call h2")).to_have_text("Festival Night")
    expect(tv.get_by_role("img", name="Die: 7")).to_be_visible()
    orders(fight, "gorou", defense="take")
    do(fight, "sora", "attack:combo", on="gorou")
    wait_for_effect(tv, "words 2 hits")
    expect(tv.locator("#life-gorou .health .bar-trail")).to_have_attribute("width", "30.0")  # 47 − 20 − 12, of 51
    assert_accessible(tv)

    heard = (page + tv.evaluate("heard")).lower()
    assert "two step" in heard
    exact = (f">{health}<small" for health in (47, fight.state.fighters["gorou"].health))
    assert not [secret for secret in ("nightshade", str(boss.pk), "health left", *exact) if secret in heard]

    direct(fight, gm_actions.Hide(on="nightshade", hidden=False))
    wait_for_effect(tv, "words New challenger: Nightshade")
    set_value(fight, "nightshade", "health", 0)
    orders(fight, "gorou")
    knock_out(fight)
    expect(tv.locator(".curtain")).to_contain_text("K.O.")
    expect(tv.locator(".curtain blockquote")).to_have_text("“Mind the wind.”")
    Encounter.objects.update(ended=timezone.now() - timedelta(minutes=1))
    expect(tv.locator(".lobby-record")).to_have_text("1 won · 0 lost")

    laptop.get_by_role("button", name="Revoke the link").click()
    expect(tv.get_by_role("heading", name="Off air")).to_be_visible()
