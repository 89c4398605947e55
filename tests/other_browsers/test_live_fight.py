from tests.characters.factories import GOROU, approved
from tests.combat.scenes import begun, in_order
from tests.other_browsers.playing import tap

NOTE_STATES = """
const root = document.documentElement;
sessionStorage.states = "";
const note = () => (sessionStorage.states += ` ${root.dataset.live}`);
new MutationObserver(note).observe(root, { attributeFilter: ["data-live"] });
"""


def at_the_fight(page, fight):
    page.goto(fight.get_absolute_url())
    page.wait_until_live()
    return page


def test_an_exchange_reaches_both_phones_through_a_restart_of_the_server(server, open_page, player, other_player):
    fight = in_order(begun(approved(player), approved(other_player, GOROU)), "sora", "gorou")
    pia, quinn = (at_the_fight(open_page(server, each.user, phone=True), fight) for each in (player, other_player))
    assert "•••" in pia.run("return getComputedStyle(arguments[0], '::after').content", pia.see(".move .more"))
    pia.press("Menu")
    pia.see("label", "Sound")
    assert pia.find("label", "Vibrate") is None
    pia.press("Menu")

    before = fight.state.fighters["gorou"].health
    tap(pia, "attack:kick")
    quinn.see(".clash.incoming")
    server.kill()
    quinn.see(".live-notice", "Offline")
    server.start()
    quinn.wait_until_live()
    tap(quinn, "take")

    fight.refresh_from_db()
    left = fight.state.fighters["gorou"].health
    assert left < before
    for phone in (pia, quinn):
        phone.see("#card-gorou .health .meter-value", f"{left}/")


def test_leaving_a_live_page_does_not_say_offline(server, open_page, player, other_player):
    fight = begun(approved(player), approved(other_player, GOROU))
    pia = at_the_fight(open_page(server, player.user), fight)
    pia.run(NOTE_STATES)

    pia.follow("All fights")

    assert "offline" not in pia.run("return sessionStorage.states")
