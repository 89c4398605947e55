import re

from playwright.sync_api import expect

from characters.models import Fighter
from characters.rules import review
from tests.characters.builder.building import build_a_kickboxer
from tests.characters.factories import approved, draft
from tests.characters.pages import command, fresh, give, url
from tests.support.screens import assert_accessible, wait_until_live


def saved(page):
    expect(page.locator("#save-state")).to_have_text("Saved")


def test_a_newcomer_builds_a_legal_fighter_on_a_phone_without_the_rules(campaign, screens, player):
    phone, visited = screens.phone(player.user, color_scheme="dark"), []
    phone.on("framenavigated", lambda frame: visited.append(frame.url))
    phone.goto(campaign.get_absolute_url())

    build_a_kickboxer(phone, "Ayame", at_each_step=assert_accessible)

    ayame = Fighter.objects.get()
    found = review(ayame.build, ayame.rulebook)
    assert (found.problems, [budget.left for budget in found.budgets[:4]]) == ((), [0, 0, 0, 0])
    assert ayame.sheet.moves["mega-attack"].title == "Mega-Attack of Rising Kick"
    assert [hit.name for hit in ayame.sheet.moves["combo"].hits] == ["Punch", "Kick", "Crescent Moon"]
    assert ayame.build.profile.win_quote == "Class dismissed."
    assert not [address for address in visited if "/rules/" in address]


def test_an_older_copy_on_a_phone_loses_neither_edit(screens, player):
    sora = draft(player)
    laptop, phone = screens.laptop(player.user), screens.phone(player.user)
    for page in (laptop, phone):
        page.goto(url("build", sora, "profile"))
    laptop.get_by_label("History").fill("Raised by monks.")
    laptop.get_by_label("Age").fill("19")
    laptop.get_by_label("Home").focus()
    saved(laptop)

    phone.get_by_label("History").fill("Raised by wolves.")

    expect(phone.locator(".theirs")).to_have_text("Raised by monks.")
    expect(phone.get_by_label("Age")).to_have_value("19")
    assert_accessible(phone)
    phone.get_by_label("Likes", exact=True).fill("Rain")
    phone.get_by_label("Home").focus()
    expect(phone.locator("[name=value][value=Rain]")).to_have_count(1)
    expect(phone.get_by_label("History")).to_have_value("Raised by wolves.")
    expect(phone.locator("#save-state")).to_have_text("Not saved")
    assert fresh(sora).build.profile.history == "Raised by monks."

    phone.get_by_role("button", name="Keep mine").tap()
    saved(phone)
    profile = fresh(sora).build.profile
    assert (profile.history, profile.age, profile.likes) == ("Raised by wolves.", "19", "Rain")


def test_what_is_typed_offline_is_saved_when_the_network_returns(screens, player):
    screens.allow("net::ERR_|htmx:(sendError|afterRequest)")
    sora, phone = draft(player), screens.phone(player.user)
    phone.goto(url("build", sora, "profile"))

    phone.context.set_offline(True)
    phone.get_by_label("Win quote").fill("Still here.")
    expect(phone.locator("#save-state")).to_have_text("Not saved")
    phone.context.set_offline(False)

    saved(phone)
    assert fresh(sora).build.profile.win_quote == "Still here."


def test_a_filter_leaves_only_what_can_be_taken_now(screens, player):
    phone = screens.phone(player.user)
    phone.goto(url("build", draft(player), "maneuvers"))
    expect(phone.locator("#offer-hurl")).to_contain_text("No specials left.")

    phone.get_by_label("Only what I can take now").check()
    expect(phone.locator("#offer-hurl")).to_be_hidden()

    phone.get_by_role("radio", name="Support").check()
    expect(phone.locator("#offer-breakfall")).to_be_visible()


def test_the_gm_sends_a_fighter_back_and_the_player_sees_it_arrive(screens, gm, player):
    sora, phone, laptop = draft(player), screens.phone(player.user), screens.laptop(gm.user)
    for page in (phone, laptop):
        page.goto(sora.get_absolute_url())
        wait_until_live(page)
    laptop.get_by_label("Or say what should change").fill("She needs a skill")

    phone.get_by_role("button", name="Send to the GM").tap()
    expect(laptop.get_by_role("heading", name="Ready for your verdict")).to_be_visible()
    assert_accessible(laptop)
    wait_until_live(phone)
    laptop.get_by_role("button", name="Send back").click()

    expect(phone.locator("#verdict")).to_contain_text("She needs a skill")


def test_a_combo_is_shaped_previewed_and_bought(screens, gm, player):
    sora, phone = approved(player), screens.phone(player.user)
    give(gm, sora, destiny=13)
    phone.goto(url("advances", sora))
    assert_accessible(phone)
    phone.get_by_role("link", name="Supers").tap()
    phone.get_by_role("link", name="Super Combo").tap()

    phone.get_by_label("Your name for it").fill("Meteor Shower")
    phone.get_by_label("Part 3").select_option("dive-kick")
    expect(phone.locator(".combo-meter")).to_contain_text("7 AP of moves in a combo that holds 11")
    assert_accessible(phone)
    phone.get_by_role("button", name=re.compile("Buy it")).tap()

    expect(phone.locator("#destiny")).to_have_text("0")
    bought = fresh(sora).sheet.moves["super-combo"]
    assert (bought.name, len(bought.hits)) == ("Meteor Shower", 3)
    for page in ("ledger", "timeline", "manage"):
        phone.goto(url(page, sora))
        assert_accessible(phone)


def test_a_name_for_a_move_that_has_gone_stays_in_its_field_and_is_not_called_saved(screens, player, player_client):
    screens.allow("409")
    sora, phone = draft(player), screens.phone(player.user)
    phone.goto(f"{url('build', sora, 'maneuvers')}?move=sweep")
    command(player_client, sora, "drop", key="sweep")

    phone.get_by_label("What do you shout?").fill("Broom")

    expect(phone.get_by_text("That maneuver is no longer on the sheet.")).to_be_visible()
    expect(phone.locator("#save-state")).to_have_text("Not saved")
    expect(phone.get_by_label("What do you shout?")).to_have_value("Broom")
