"""Every form of every live page, sent as the browser would send it once the stream has redrawn the page."""

import re
from datetime import timedelta
from urllib.parse import urlsplit
from uuid import uuid4

from django.db import transaction
from django.test import Client
from django.urls import resolve, reverse
from django.utils import timezone
from playwright.sync_api import expect

from campaigns.idempotency import NO_KEY
from combat.models import LabRun
from tests.bad_input.touring import Tour, undone
from tests.characters.factories import approved, draft, npc
from tests.characters.story.scenes import ask, claim, rival
from tests.combat.scenes import begun, do, in_order, knock_out
from tests.support.screens import wait_until_live
from tests.test_routes import ROUTES
from tests.thrash_site.modules.everything import duel, switch_everything_on

# Gives the forms and lone htmx buttons of the page as it is, and of the page as the server draws it for a request.
POSTS = """async () => {
    const canBeSent = (each) => !each.matches("form:not([hx-trigger])")
        || [...each.elements].some((control) => !["hidden", "button"].includes(control.type));
    const senders = (page) => [...page.querySelectorAll("main :is(form[method=post], [hx-post])")].filter(canBeSent);
    const postsIn = (page) => senders(page).map((each) => {
        const form = each.closest("form");
        const sender = each === form ? form.querySelector("button[name]:not([type=button])") : each;
        const fields = [...(form ? new FormData(form) : [])].filter(([, value]) => typeof value === "string");
        return {
            url: new URL(each.getAttribute("hx-post") ?? each.getAttribute("action") ?? "", location).href,
            fields: sender?.name ? [...fields, [sender.name, sender.value]] : fields,
            htmx: each.hasAttribute("hx-post"),
        };
    });
    const drawn = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    return [postsIn(document), postsIn(drawn), JSON.parse(document.body.getAttribute("hx-headers"))];
}"""
ROLES = ("gm", "player")
NO_PAGE = re.compile("pdf|print|export|stream")  # and slow to ask
WORN = {"blade-duel": {"worn": {"katana": 3}}}


def live_pages(tour):
    """Those of the route table's scenes that open a stream, and some that hold more forms."""
    routes = [route for route in ROUTES if set(ROLES) & set(route.allowed) and not NO_PAGE.search(route.name)]
    with transaction.atomic():  # a lab run is live until it ends, so the server must not take it up
        urls = [reverse(route.name, kwargs=tour.arguments_for(route)) for route in routes]
        LabRun.objects.update(lease=uuid4(), lease_ends=timezone.now() + timedelta(days=1))
    switch_everything_on(tour.campaign)
    sora, gorou = approved(tour.player, module_data=WORN), npc(tour.campaign)
    ask(rival(sora))
    claim(sora)
    won = in_order(begun(sora, npc(tour.campaign)), "sora", "gorou")
    knock_out(won)
    attacked = in_order(begun(sora, gorou), "gorou", "sora")
    do(attacked, "gorou", "attack:punch", on="sora")
    more = [sora, draft(tour.player), won, attacked, duel(approved(tour.player, name="Mika"))]
    urls += [each.get_absolute_url() for each in more]
    for role in ROLES:
        with undone():
            found = [url for url in urls if b"data-live-url" in getattr(tour.client_of(role).get(url), "content", b"")]
        yield role, found


def outline(post):
    return post["url"], sorted(name for name, _ in post["fields"] if name != "csrfmiddlewaretoken")


def send(page, post, htmx_headers):
    """With the CSRF check on, and taken back afterwards so that the next form finds the same scene."""
    client = Client(enforce_csrf_checks=True)
    client.cookies.load({cookie["name"]: cookie["value"] for cookie in page.context.cookies()})
    data = {name: [value for each, value in post["fields"] if each == name] for name, _ in post["fields"]}
    with undone():
        return client.post(post["url"], data, headers={"HX-Request": "true", **htmx_headers} if post["htmx"] else {})


def test_every_form_of_every_live_page_can_be_sent_after_a_redraw(request, screens):
    tour, streams, targets, dead = Tour(request), set(), set(), []
    for role, urls in list(live_pages(tour)):
        page = screens.laptop(getattr(tour, role).user)
        for url in urls:
            page.goto(url)
            wait_until_live(page)  # a stream's first update holds every region
            streams.add(resolve(urlsplit(page.locator(".live-notice").get_attribute("data-live-url")).path).view_name)
            redrawn, drawn, htmx_headers = page.evaluate(POSTS)
            assert list(map(outline, redrawn)) == list(map(outline, drawn)), f"{url} as {role}"
            for post in redrawn:
                response = send(page, post, htmx_headers)
                targets.add(target := resolve(urlsplit(post["url"]).path).view_name)
                if response.status_code in (403, 404, 405) or NO_KEY in response.text + str(response.headers):
                    dead.append(f"{target} on {url} as {role}: {response.status_code}")

    assert not dead, "\n".join(dead)
    streams.add("call:stream")  # it carries a link, and no form
    assert streams == {route.name for route in ROUTES if route.name.endswith("stream")}
    assert targets >= {"blade_duel:weapon", "characters:approve", "story:answer_beat", "combat:act"}


def test_a_duelling_weapon_is_maintained_from_a_redrawn_sheet(screens, campaign, player):
    switch_everything_on(campaign)
    phone = screens.phone(player.user)
    phone.goto(approved(player, module_data=WORN).get_absolute_url())
    wait_until_live(phone)

    phone.get_by_role("button", name="Maintain").tap()

    expect(phone.locator("#duel-weapon")).to_contain_text("Life 20 of 20")
