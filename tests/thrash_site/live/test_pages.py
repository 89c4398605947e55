import re
import signal

import pytest
from django.db import connection
from playwright.sync_api import expect

from tests.cast import make_user
from tests.support.screens import assert_accessible, set_hidden, wait_until_live
from tests.thrash_site.live.scoreboard import write
from thrash_site import live

FORM = """
<div><form hx-post="/say/" hx-swap="none">
  <input type="hidden" name="prompt" value="{prompt}">
  <input name="word" aria-label="Word" value="{prompt}">
  <select name="on" aria-label="Target"><option>Mika<option>Bruno<option {selected}>Thug</select>
  <button>Say</button>
</form></div>
<div><details><summary>Sum</summary>AV {prompt}</details></div>
<div><textarea name="notes" aria-label="Notes" rows="2">{lines}</textarea></div>
<svg><rect class="bar" width="{prompt}" height="5"/></svg>
"""


def form(prompt, selected=""):
    return FORM.format(prompt=prompt, selected=selected, lines="line\n" * 40)


def watch(page):
    page.goto("/")
    wait_until_live(page)
    return page


@pytest.fixture
def page(screens, pia):
    write("log", "<li>Round 1</li>")
    write("panel", form(1))
    return watch(screens.laptop(pia))


def test_every_screen_follows_both_topics_and_gets_each_entry_once(screens, page):
    phone = watch(screens.phone(make_user("Quinn")))

    write("score", '<p id="score" class="close">3 to 2</p>', topic="club")
    for screen in page, phone:
        expect(screen.locator("#score.close")).to_have_text("3 to 2")
    write("log", "<li>Kick</li>")

    for screen in page, phone:
        expect(screen.locator("#log li")).to_have_text(["Round 1", "Kick"])


def test_an_update_disturbs_nothing_that_the_viewer_is_doing(page):
    page.get_by_text("Sum").click()
    page.get_by_label("Target").select_option("Bruno")
    page.get_by_label("Notes").evaluate("(notes) => notes.scrollTop = 50")
    page.get_by_label("Word").fill("hado")
    page.keyboard.press("ArrowLeft")
    bar = page.locator(".bar").element_handle()

    write("panel", "<div>Your turn</div>" + form(2, selected="selected"))
    expect(page.get_by_text("AV 2")).to_be_visible()
    page.keyboard.type("!")

    expect(page.get_by_label("Word")).to_have_value("had!o")
    expect(page.get_by_label("Target")).to_have_value("Bruno")
    expect(page.locator("[name=prompt]")).to_have_value("2")
    assert page.get_by_label("Notes").evaluate("(notes) => notes.scrollTop") == 50
    assert bar.get_attribute("width") == "2"


def test_a_field_keeps_its_text_and_focus_when_it_moves(page):
    write("panel", '<p id="a">Mika</p><p id="b"><input id="roll"></p>')
    page.locator("#roll").fill("4")

    write("panel", '<section><p id="b">Bruno <input id="roll"></p></section><p id="a">Mika</p>')
    expect(page.locator("#panel p")).to_have_text(["Bruno", "Mika"])

    expect(page.locator("#roll")).to_have_value("4")
    expect(page.locator("#roll")).to_be_focused()


def test_untouched_fields_follow_the_server_and_an_accepted_answer_is_cleared(page):
    write("panel", form(2, selected="selected"))
    expect(page.get_by_label("Word")).to_have_value("2")
    expect(page.get_by_label("Target")).to_have_value("Thug")

    page.get_by_label("Word").fill("Block")
    page.get_by_role("button").click()

    expect(page.locator("#log li")).to_have_text(["Round 1", "Block"])
    expect(page.get_by_label("Word")).to_have_value("2")


def test_a_tap_that_an_update_interrupts_still_counts(screens, pia, page):
    other = watch(screens.phone(pia))
    page.get_by_label("Word").fill("Dodge")
    page.get_by_role("button").hover()
    page.mouse.down()

    write("panel", '<h1>Too late</h1><button hx-post="/say/" name="word" value="Again">Again</button>')
    expect(other.get_by_text("Too late")).to_be_visible()
    page.mouse.up()

    expect(page.locator("#log li")).to_have_text(["Round 1", "Dodge"])
    page.get_by_role("button", name="Again").click()
    expect(page.locator("#log li")).to_have_text(["Round 1", "Dodge", "Again"])


def test_so_does_a_finger_on_a_phone(screens, pia, page):
    phone = watch(screens.phone(pia))
    finger = phone.context.new_cdp_session(phone)
    box = phone.get_by_role("button").bounding_box()
    finger.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": box["x"] + 9, "y": box["y"] + 9}]}
    )

    write("panel", "<h1>Too late</h1>")
    expect(page.get_by_text("Too late")).to_be_visible()
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    expect(phone.locator("#log li")).to_have_text(["Round 1", "1"])
    expect(phone.get_by_text("Too late")).to_be_visible()


def test_page_scripts_hear_what_changed(page):
    page.evaluate("""() => document.addEventListener("live:update", ({ detail }) => {
        document.title = [detail.regions.map((region) => region.id), detail.entries.length, detail.catchUp].join(" ");
    })""")

    write("score", "K.O.")

    expect(page).to_have_title("score 0 false")


def test_a_page_says_offline_while_the_server_is_dead_and_catches_up_by_itself(screens, server, page):
    screens.allow("net::ERR_")
    write("log", "<li>Kick</li>")
    expect(page.locator("#log li")).to_have_count(2)

    server.kill()
    expect(page.get_by_role("status")).to_contain_text("Offline")
    write("panel", "Waiting for Bruno")
    write("log", "<li>Block</li>")
    expect(page.locator("#log li")).to_have_count(2)
    server.start()

    expect(page.locator("#log li")).to_have_text(["Round 1", "Kick", "Block"])
    expect(page.locator("#panel")).to_have_text("Waiting for Bruno")
    expect(page.get_by_role("status")).to_be_empty()


def test_a_page_notices_silence(screens, server, pia):
    page = watch(screens.phone(pia))

    server.process.send_signal(signal.SIGSTOP)
    try:
        expect(page.get_by_role("status")).to_contain_text("Offline")
        assert_accessible(page)
    finally:
        server.process.send_signal(signal.SIGCONT)

    wait_until_live(page)


def test_nothing_is_missed_when_the_listening_connection_drops(page):
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'")
        assert set(cursor.fetchall()) == {(True,)}  # other test servers may be listening too

    write("log", "<li>Missed</li>")
    expect(page.locator("#log li")).to_have_text(["Round 1", "Missed"])
    write("log", "<li>Heard</li>")
    expect(page.locator("#log li")).to_have_text(["Round 1", "Missed", "Heard"])


def test_a_hidden_tab_rests_and_then_catches_up(screens, pia, page):
    other = watch(screens.phone(pia))
    set_hidden(page, True)

    write("log", "<li>Kick</li>")
    expect(other.locator("#log li")).to_have_count(2)
    expect(page.locator("#log li")).to_have_count(1)
    set_hidden(page, False)

    expect(page.locator("#log li")).to_have_text(["Round 1", "Kick"])


def test_a_viewer_who_loses_access_is_sent_away(pia, page):
    type(pia).objects.filter(pk=pia.pk).update(username="Banned")
    live.publish("club")

    expect(page).to_have_url(re.compile("/goodbye/"))


def test_signing_out_ends_the_streams_of_that_device_only(screens, pia, page):
    phone = watch(screens.phone(pia))

    page.evaluate("() => { fetch('/sign-out/') }")

    expect(page).to_have_url(re.compile("/sign-in/"))
    write("score", "Still here")
    expect(phone.locator("#score")).to_have_text("Still here")


def test_a_new_password_ends_the_streams_of_other_devices(pia, page):
    pia.set_password("another-dragon-88")
    pia.save()

    expect(page).to_have_url(re.compile("/sign-in/"))


@pytest.mark.parametrize(
    ("mistake", "report"),
    [
        ("console.error('Oops')", "Oops"),
        ("setTimeout(() => { throw new Error('Oops') })", "Uncaught"),
        ("document.body.setAttribute('style', 'color: red')", "CSP"),
    ],
)
def test_the_harness_reports_mistakes(screens, page, mistake, report):
    page.evaluate(f"async () => {{ {mistake}; await new Promise((done) => setTimeout(done, 100)) }}")

    with pytest.raises(AssertionError, match=report):
        screens.close()
    screens.errors.clear()


def test_the_harness_reports_an_inaccessible_page(page):
    write("panel", "<input id='unlabelled'>")
    expect(page.locator("#unlabelled")).to_be_visible()

    with pytest.raises(AssertionError, match="label"):
        assert_accessible(page)
