"""The pace on phones: a whole duel as a new campaign plays it, one with real dice, and the offer to a GM."""

from itertools import cycle

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.rulebook import Options
from combat import engine
from tests.combat.playing import at_the_fight, pad, tap
from tests.combat.scenes import quick_duel, set_value
from tests.support.screens import assert_accessible, wait_until_live

pytestmark = pytest.mark.usefixtures("quick_pace")
LIKING = ("initiative", "stand", "attack:kick", "attack:punch", "defend:", "next-hit", "roll", "recover", "pass", "end")


@pytest.fixture
def duel(screens, player, other_player, sora, gorou):
    fight = quick_duel(sora, gorou)
    return fight, {
        key: at_the_fight(screens.phone(member.user), fight)
        for key, member in (("sora", player), ("gorou", other_player))
    }


def questions(fight, phones):
    """Until the fight is over: the phone that is asked, once it shows the question, and the choice to tap."""
    fight.refresh_from_db()
    while fight.is_live:
        prompt = engine.prompts(fight.state)[0]
        phone = phones[prompt.fighter]
        expect(phone.locator(f"#pad-{prompt.fighter}-{prompt.id}")).to_be_visible()
        ids = pad(phone).locator("button[value]").evaluate_all("buttons => buttons.map((each) => each.value)")
        yield phone, next(id for liked in LIKING for id in ids if id.startswith(liked))
        fight.refresh_from_db()


def press(phone, name):
    control = phone.get_by_role("button", name=name)
    control.tap()
    expect(control).to_have_count(0)


def test_a_duel_with_the_defaults_has_no_housekeeping(duel):
    fight, phones = duel
    tapped = []
    for phone in phones.values():
        expect(phone.get_by_role("switch", checked=False)).to_have_count(2)

    for phone, choice in questions(fight, phones):
        if phone.get_by_text("Standing orders?").is_visible():
            assert fight.state.round > 2
            assert_accessible(phone)
            press(phone, "Always")
            tapped.append("orders")
        elif choice == "pass":
            press(phone, "stop asking")
            tapped.append("silence")
        else:
            if choice.startswith("attack"):
                phone.get_by_label("End my turn after the attack").check()
            tap(phone, choice)
            tapped.append(choice.partition(":")[0])

    assert set(tapped) == {"attack", "defend", "silence", "orders"}
    assert tapped.count("orders") == 2
    assert tapped.count("silence") <= 2
    for phone in phones.values():
        expect(phone.locator("#finale")).to_contain_text("K.O.")


def test_a_duel_with_real_dice_leaves_every_roll_and_reaction_to_the_players(duel):
    fight, phones = duel
    for key, phone in phones.items():
        set_value(fight, key, "health", 14)
        phone.get_by_role("switch", name="Real dice").tap()
        expect(phone.get_by_role("switch", name="Real dice")).to_be_checked()
    assert_accessible(phones["sora"])
    switched, faces, tapped = fight.steps.last().number, cycle((6, 1, 4, 2, 5)), set()

    for phone, choice in questions(fight, phones):
        expect(phone.get_by_text("Standing orders?")).to_have_count(0)
        tap(phone, choice, die=None if choice in ("pass", "end-turn", "stand") else next(faces))
        tapped.add(choice.partition(":")[0])

    assert tapped >= {"initiative", "attack", "defend", "pass"}
    since = (event for step in fight.steps.filter(number__gt=switched) for event in step.events)
    working = " ".join(line.working for line in engine.log(since, engine.GM))
    assert "typed" in working
    assert "rolled" not in working
    expect(phones["gorou"].locator("#finale")).to_contain_text("K.O.")


def test_the_offer_to_an_older_campaign_reads_on_a_phone_and_goes_once_answered(screens, gm, campaign):
    campaign.options = Options()
    campaign.save()
    phone = screens.phone(gm.user)
    phone.goto(reverse("combat:fights", args=[campaign.pk]))
    wait_until_live(phone)

    assert phone.locator("#pace-offer p").bounding_box()["width"] > 250
    press(phone, "Use the quick pace")
