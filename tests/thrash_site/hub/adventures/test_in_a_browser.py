"""The ready adventure on a phone."""

from tests.characters.factories import approved
from tests.support.screens import assert_accessible
from tests.thrash_site.hub.scenes.prep import url
from thrash_site.hub.adventures.services import start_adventure

BROKEN_WORDS = r"""(elements) => elements.flatMap(({ firstChild: text }) =>
    [...text.data.matchAll(/\S+/g)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return range.getClientRects().length > 1;
    }).map(([word]) => word))"""


def test_its_page_is_accessible_and_no_name_or_heading_breaks_mid_word(screens, campaign, gm, player):
    approved(player), start_adventure(member=gm)
    phone = screens.phone(gm.user)
    scene = campaign.scenes.get(title="Final Notice").get_absolute_url()

    for page, selector, count in ((scene, ".written th", 4), (url("adventure", campaign), ".villains b", 6)):
        phone.goto(page)
        phone.evaluate("document.fonts.ready")
        assert phone.locator(selector).count() == count
        assert phone.locator(selector).evaluate_all(BROKEN_WORDS) == []
    assert_accessible(phone)
