from playwright.sync_api import expect

from campaigns.models import Picture
from combat.services.pictures import set_map_picture
from tests.campaigns.pictures.album import image_bytes, new_picture
from tests.characters.factories import approved, npc
from tests.combat import pages
from tests.combat.floor.stagehands import planned
from tests.support.screens import assert_accessible
from tests.thrash_site.hub.journal.desk import url

SEND_FILE = """(target, [type, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
    const event = new Event(type, { bubbles: true, cancelable: true });
    target.dispatchEvent(Object.assign(event, { clipboardData: transfer, dataTransfer: transfer }));
}"""


def drag(page, element, start, end):
    """From one point to another, each given as shares of the element's width and height."""
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    page.mouse.move(box["x"] + start[0] * box["width"], box["y"] + start[1] * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + end[0] * box["width"], box["y"] + end[1] * box["height"])
    page.mouse.up()


def test_a_picture_is_dropped_and_cropped_and_another_pasted_into_a_new_note(screens, gm):
    page = screens.laptop(gm.user)
    page.goto(url("cover", gm))
    page.locator("h1").evaluate(SEND_FILE, ["drop", list(image_bytes(size=(100, 50)))])
    drag(page, page.locator("canvas"), (0.01, 0.01), (0.51, 0.21))
    assert_accessible(page)
    page.get_by_role("button", name="Use this picture").click()
    expect(page.get_by_role("img", name="Neon Dojo")).to_be_visible()
    assert (gm.campaign.cover.width, gm.campaign.cover.height) == (50, 40)

    page.goto(url("write_note", gm))
    page.get_by_label("Title").fill("The dojo")
    text = page.get_by_label("Note", exact=True)
    text.fill("Look: ")
    text.evaluate(SEND_FILE, ["paste", list(image_bytes("blue"))])
    expect(text).to_have_value("Look: ![[image 2]]")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("article img")).to_have_js_property("naturalWidth", 64)
    assert Picture.objects.owned().count() == 2


def test_a_map_picture_is_saved_where_the_preview_had_it(screens, gm, player):
    plan = planned(approved(player), npc(gm.campaign))
    set_map_picture(encounter=plan, new=new_picture())
    page = screens.laptop(gm.user)
    page.goto(pages.url("pictures", plan))
    image = page.locator(".underlay image")
    at_first = image.get_attribute("x")

    page.get_by_label("Hexes across").fill("8")
    drag(page, page.locator(".floor-map"), (0.5, 0.5), (0.7, 0.5))
    previewed = float(image.get_attribute("x"))
    assert_accessible(page)
    page.get_by_role("button", name="Save its place").click()

    expect(page.get_by_text("The picture is in place.")).to_be_visible()
    plan.refresh_from_db()
    width = int(page.locator(".underlay").get_attribute("width"))
    assert previewed != float(at_first)
    assert plan.map_placement.right > 1
    assert round(previewed, 1) == plan.map_placement.box((width, 0))[0]
