"""Building a fighter in a browser, as a player would."""

import re

from playwright.sync_api import expect


def build_a_kickboxer(page, name, at_each_step=lambda page: None):
    """From any page of the campaign to the finished draft's sheet. She has 36 Health, and Kick 7 for AV 12."""

    def press(label, role="button"):
        page.get_by_role(role, name=label, exact=isinstance(label, str)).click()

    def next_step(heading):
        at_each_step(page)
        press(re.compile("^Next|^See the sheet"), "link")
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)

    def set_ranks(**ranks):
        for trait, rank in ranks.items():
            page.get_by_role("group", name=trait).get_by_role("radio", name=str(rank), exact=True).check()
            expect(page.locator("#save-state")).to_have_text("Saved")  # the answer may move the next row
        expect(page.locator("#budget-bar")).to_contain_text(re.compile(r"\b0\s+\w+ points left"))

    def take_move(shelf, move, shout):
        page.get_by_role("radio", name=shelf).check()
        press(f"Take {move}")
        page.get_by_label("What do you shout?").fill(shout)

    def done():
        press("Done", "link")
        expect(page.get_by_role("heading", name="Add a move")).to_be_visible()

    page.get_by_role("navigation", name="Campaign").get_by_role("link", name="Fighters").click()
    press("New fighter", "link")
    at_each_step(page)
    press("Build my own")

    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_text("Style guides").click()
    page.get_by_role("radio", name=re.compile("^Kickboxing")).check()
    next_step("Why do you fight?")

    page.get_by_role("radio", name=re.compile("^Competitor")).check()
    next_step("Body and mind")

    set_ranks(Agility=7, Stamina=4, Strength=5, Intelligence=1, Presence=4, Will=4)
    next_step("Your Super bar")

    press("Take Attack")
    press("Take Defense")
    next_step("What have you trained?")

    set_ranks(Kick=7, Punch=5, Evade=7, Block=3, Acrobatics=3)
    next_step("Your move list")

    take_move("Specials", "Rising Kick", "Crescent Moon")
    done()
    take_move("Specials", "Dive Kick", "Nightfall")
    press("Add Accurate")
    expect(page.locator(".working")).to_contain_text("Finesse 5 + Kick 7 + Accurate 2")
    done()
    take_move("Specials", "Combo", "Three O'Clock")
    page.get_by_label("Part 3").select_option("rising-kick")
    expect(page.locator("#move-problems")).to_contain_text("7 AP of moves in it, and room for 5")
    page.get_by_role("radio", name=re.compile("^4 AP")).check()
    expect(page.locator("#move-problems")).to_be_hidden()
    at_each_step(page)
    done()
    take_move("Supers", "Mega-Attack", "Total Eclipse")
    done()
    next_step("Everything else about you")

    press("Take Energy Block")
    page.get_by_role("radio", name="Story hooks").check()
    press("Take Dangerous Rival")
    page.get_by_label("Who, and why?").fill("Her old coach")
    next_step("The finishing touches")

    page.get_by_label("Win quote").fill("Class dismissed.")
    next_step(name)
    at_each_step(page)
