"""Playing a fight in a browser, as the people at the table do."""

import re

from playwright.sync_api import expect

from tests.support.screens import wait_until_live


def tile(page, name):
    """On the page that sets a fight up."""
    return page.locator(f'[data-contender="{name}"] .tile')


def set_up_fight(laptop, sides, opponent=None):
    """From any page of the campaign. `sides` is {"Sora": 1, "Gorou": 2}; an `opponent` is made, and joins side 2."""
    laptop.get_by_role("navigation", name="Campaign").get_by_role("link", name="Fights").click()
    laptop.get_by_role("link", name="Set up a fight").click()
    laptop.wait_for_url("**/fights/new/")
    laptop.get_by_role("radio", name="Side 1").check()
    for _ in range(laptop.get_by_role("button", pressed=True).count()):
        laptop.get_by_role("button", pressed=True).first.click()
    for name, side in sides.items():
        laptop.get_by_role("radio", name=f"Side {side}").check()
        tile(laptop, name).click()
    if opponent:
        laptop.get_by_text("Make an opponent", exact=True).click()
        laptop.get_by_label("Opponent's name").fill(opponent)
        laptop.get_by_role("button", name="Add opponent").click()
        expect(laptop.get_by_role("heading", name=opponent)).to_be_visible()


def begin_fight(laptop, sides, opponent=None):
    set_up_fight(laptop, sides, opponent)
    laptop.get_by_role("button", name="Begin the fight").click()
    expect(laptop.locator("#cabinet")).to_be_visible()
    wait_until_live(laptop)


def join_fight(phone):
    """From any page of the campaign."""
    phone.get_by_role("navigation", name="Campaign").get_by_role("link", name="Fights").click()
    phone.get_by_role("link", name=re.compile("(Join|Watch) the fight")).click()
    expect(phone.locator("#cabinet")).to_be_visible()
    wait_until_live(phone)


def at_the_fight(page, fight):
    page.goto(fight.get_absolute_url())
    wait_until_live(page)
    return page


def pad(page):
    """The controls that are in view."""
    return page.locator(".pad:visible")


def button(page, choice):
    """By the engine's id for it: "initiative", "attack:kick", "defend:dodge", "take", "end-turn"."""
    return pad(page).locator(f'button[value="{choice}"]')


def tap(page, choice, die=None):
    """Waits for the choice, takes it, and waits until the page has moved on."""
    expect(button(page, choice)).to_be_visible()
    question = pad(page).get_attribute("id")
    if die:
        pad(page).locator('[name="die-roll"]').fill(str(die))
    button(page, choice).click()
    expect(page.locator(f'[id="{question}"]')).to_have_count(0)


def take_a_step(page):
    """Answers this page's question as a brawler would: attack, never defend. False if it is asked nothing."""
    offered = pad(page).and_(page.locator(".asked")).locator("button[value]")
    ids = offered.evaluate_all("buttons => buttons.map((each) => each.value)")
    liking = ("initiative", "stand", "attack:", "next-hit", "roll", "take", "pass", "end-turn")
    choice = next((id for liked in liking for id in ids if id.startswith(liked) and id != "take-back"), None)
    if choice:
        tap(page, choice)
    return choice is not None


def is_over(page):
    return page.locator("#finale").count() > 0


def fight_to_the_end(*pages):
    """Every fighter must be run from one of the pages. The GM's should come last, if at all: it runs anyone."""
    for _ in range(2000):
        if is_over(pages[0]):
            return
        if not any(take_a_step(page) for page in pages):
            pages[0].wait_for_timeout(20)
    raise AssertionError("The fight never ended.")


def log_of(page):
    return page.get_by_role("log")


def health_of(page, key):
    return page.locator(f"#card-{key} .health .meter-value")
