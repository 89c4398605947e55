"""The evening of tests/test_evening.py, from the set-up link to a printed Advance."""

import io
import re

from pypdf import PdfReader

from tests.cast import PASSWORD
from tests.other_browsers.pages import ENTER
from tests.other_browsers.playing import fight_to_the_end

GRAPPLER = "Mama Volcán"
FETCH = """
const download = new XMLHttpRequest();
download.open("GET", arguments[0].href, false);
download.overrideMimeType("text/plain; charset=x-user-defined");
download.send();
return [...download.responseText].map((each) => each.charCodeAt(0) & 255);
"""


def make_account(page, name, button):
    page.type("User name", name)
    page.type("Password", PASSWORD)
    page.type("Type it again", PASSWORD)
    page.follow(button, "button")


def go(page, section):
    page.follow(section, "nav[aria-label=Campaign] a")


def printed(page):
    page.press("More", "#fighter-menu summary")
    pdf = bytes(page.run(FETCH, page.see("a", "Print A4")))
    page.press("More", "#fighter-menu summary")
    return re.sub(r"\s", "", PdfReader(io.BytesIO(pdf)).pages[0].extract_text()).upper()


def build_a_kickboxer(page, name):
    """As tests/characters/builder/building.py, with a plainer move list."""

    def choose(text, selector="label"):
        page.press(text, selector)
        page.wait_until_saved()

    def take(thing, undo):
        page.press(f"Take {thing}", "button")
        page.see("button", f"{undo} {thing}")

    def next_step():
        page.follow("", ".action-bar .primary")

    def set_ranks(**ranks):
        for trait, rank in ranks.items():
            choose("", f'#rank-{trait} label:has([value="{rank}"])')

    go(page, "Fighters")
    page.follow("New fighter")
    page.follow("Build my own")
    page.type("Name", name)
    next_step()
    choose("Competitor")
    next_step()
    set_ranks(agility=7, stamina=4, strength=5, intelligence=1, presence=4, will=4)
    next_step()
    take("Attack", "Drop")
    take("Defense", "Drop")
    next_step()
    set_ranks(kick=7, punch=5, evade=7, block=3, acrobatics=3)
    next_step()
    page.press("Specials", "label")
    page.press("Take Rising Kick", "button")
    page.type("What do you shout?", "Crescent Moon")
    page.follow("Done", "a")
    next_step()
    take("Energy Block", "Remove")
    next_step()
    page.type("Win quote", "Class dismissed.")
    next_step()
    page.see("main", "Crescent Moon")
    page.see("main", "Class dismissed.")


def test_a_group_plays_a_whole_evening(fresh_server, open_page):
    gwen, pia, quinn = open_page(fresh_server), open_page(fresh_server, phone=True), open_page(fresh_server, phone=True)

    # The GM follows the link that the server printed, and invites the table.
    gwen.goto(fresh_server.setup_link)
    assert gwen.run("return isSecureContext") is False  # as on a LAN
    make_account(gwen, "Gwen", "Create account")
    gwen.type("Campaign name", "Neon Dojo")
    gwen.follow("Start campaign")
    gwen.press("Make invite link", "button")
    invite = gwen.run("return arguments[0].value", gwen.see("input[readonly][value^=http]"))
    for phone, name in ((pia, "Pia"), (quinn, "Quinn")):
        phone.goto(invite)
        make_account(phone, name, "Join the campaign")
        phone.see("main", "You have no fighter yet.")
    go(gwen, "Home")
    home = gwen.run("return location.href")

    # Pia builds her own fighter. Quinn takes a quick start.
    build_a_kickboxer(pia, "Ayame")
    quinn.follow("Make one")
    quinn.follow(GRAPPLER, "button")
    for phone, fighter in ((pia, "Ayame"), (quinn, GRAPPLER)):
        phone.wait_until_live()
        phone.press("Send to the GM", "button")
        phone.see("h2", "Sent to the GM")
        gwen.see("li", f"{fighter} is waiting")
        gwen.goto(phone.run("return location.href"))
        gwen.press("Approve", "button")
        gwen.see(".toast", f"{fighter} is ready to fight.")
        phone.see("#destiny", "5")
        gwen.goto(home)
    assert "KICK2127" in printed(pia)  # 2 AP, AV 12, 7 damage

    # They come to it battered, by the GM's word, and fight until one of them drops.
    go(gwen, "Fights")
    gwen.follow("Set up a fight")
    gwen.press("", ".tiles > :nth-child(2) .tile")
    gwen.follow("Begin the fight")
    for phone in (pia, quinn):
        go(phone, "Fights")
        phone.follow("Join the fight")
    for fighter in ("Ayame", GRAPPLER):
        gwen.press(f"Change {fighter}", "button")
        gwen.type("Health", "12" + ENTER)
        gwen.see("[role=log]", f"{fighter}'s Health from")
        gwen.see_no("dialog[open]")
    fight_to_the_end(pia, quinn)
    for page in (gwen, pia, quinn):
        page.see("#finale", "K.O.")

    # The GM ends the session. Pia's home page tells her that she can train.
    pia.goto(home)
    pia.wait_until_live()
    gwen.goto(home)
    gwen.follow("End session")
    gwen.type("Destiny for everyone", "4")
    gwen.press("Role-playing", "[aria-label=Ayame] label")
    gwen.follow("Award and end the session")
    gwen.see("body", "Session 1 is in the books.")

    # She turns Destiny into an Advance, spends it, and prints the new sheet.
    pia.follow("Advance", "main a[href$='/advances/']")
    pia.press("Buy one Advance", "button")
    pia.see("#advances", "1")
    pia.follow("Kick 7 → 8")
    pia.follow("Buy it")
    pia.follow("Sheet", "#banner a")
    sheet = printed(pia)
    assert "KICK2137" in sheet
    assert "DESTINY3" in sheet
    assert "Traceback" not in fresh_server.output
