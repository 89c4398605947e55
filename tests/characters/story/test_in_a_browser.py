from django.urls import reverse
from playwright.sync_api import expect

from tests.characters.factories import approved, npc
from tests.characters.pages import purse
from tests.characters.story.scenes import offer, rival
from tests.support.screens import assert_accessible, wait_until_live


def at(page, name, *args):
    page.goto(reverse(name, args=args))
    wait_until_live(page)
    return page


def test_a_plan_a_compel_and_aid_pass_between_the_laptop_and_a_phone(screens, campaign, gm, player):
    sora = approved(player)
    laptop = at(screens.laptop(gm.user), "story:story", campaign.pk)
    phone = at(screens.phone(player.user), "characters:sheet", campaign.pk, sora.pk)

    laptop.get_by_role("link", name="One insult starts a fight").click()
    expect(laptop.get_by_role("dialog")).to_be_visible()
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Keep for later").click()
    laptop.get_by_role("button", name="Play it now").click()

    phone.get_by_role("link", name="The GM offers Sora a compel for Pride.").click()
    phone.get_by_label("Real 1d6").fill("4")
    assert_accessible(phone)
    phone.get_by_role("button", name="Accept").click()
    expect(phone.locator("#destiny")).to_have_text("9")
    expect(laptop.locator("#spotlight")).to_contain_text("Everyone has had the spotlight")

    phone.get_by_role("link", name="Ask for aid").click()
    phone.get_by_label("A strong lead").check()
    phone.get_by_label("What kind of help").fill("Where does she train?")
    phone.get_by_role("link", name="Close").click()
    phone.get_by_role("link", name="Ask for aid").click()
    phone.get_by_role("button", name="Pay and ask").click()

    laptop.get_by_label("What they get").fill("Under the old")
    offer(gm, sora, text="A stranger sneers.")
    expect(laptop.locator("#questions")).to_contain_text("A stranger sneers.")
    laptop.keyboard.type(" bridge.")
    laptop.get_by_role("button", name="Give the aid").click()
    expect(phone.get_by_text("Under the old bridge.")).to_be_visible()
    expect(phone.get_by_role("link", name="Ask for aid")).to_contain_text("room for 1 Destiny")
    phone.get_by_role("button", name="Refuse").click()
    expect(laptop.locator("#questions")).to_be_empty()
    assert purse(sora) == (6, 0)

    at(phone, "story:hook", campaign.pk, rival(sora).pk)
    at(laptop, "story:hook", campaign.pk, rival(sora).pk).get_by_role("link", name="Edit notes").click()
    laptop.get_by_role("textbox", name="Notes").fill("She fights left-handed now.")
    laptop.get_by_role("button", name="Save").click()
    expect(phone.get_by_text("She fights left-handed now.")).to_be_visible()
    assert_accessible(laptop)


def test_a_check_from_the_sheet_is_opposed_by_the_gm_and_turned_by_digging_deep(screens, campaign, gm, player):
    sora, guard = approved(player), npc(campaign, name="The Drowned King")
    laptop = at(screens.laptop(gm.user), "characters:checks", campaign.pk)
    phone = at(screens.phone(player.user), "characters:sheet", campaign.pk, sora.pk)

    phone.get_by_role("link", name="Roll Intelligence").click()
    phone.get_by_label("To do what?").fill("Find the lookout")
    phone.get_by_label("Spot +3").check()
    expect(phone.locator("#action-value")).to_contain_text("AV 5 + d10 Intelligence 2 + Spot 3")
    phone.get_by_label("Opposed").check()
    phone.get_by_label("Real d10").fill("4")
    assert_accessible(phone)
    phone.get_by_role("button", name="Roll").click()

    laptop.get_by_role("link", name="Oppose").click()
    laptop.get_by_label("Real d10").fill("9")
    laptop.get_by_label("Who rolls?").select_option(str(guard.pk))
    expect(laptop.locator("#action-value")).to_contain_text("Agility 3")
    laptop.get_by_label("Known to the players as").fill("A shadow")
    laptop.get_by_role("button", name="Roll", exact=True).click()

    phone.get_by_role("button", name="Turn it for 2 Destiny").click()
    expect(laptop.locator(".roll-total")).to_have_text(["13 Wins 1 SP", "12 Loses"])
    expect(phone.locator("#log")).to_contain_text("A shadow")
    assert "Drowned" not in phone.content()
    assert purse(sora) == (3, 0)
    assert_accessible(phone)
