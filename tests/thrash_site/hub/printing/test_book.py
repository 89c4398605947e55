"""The chronicle's cover, contents, cast and pictures."""

import pytest

from campaigns.pictures import set_cover
from tests.campaigns.pictures.album import image_bytes, new_picture
from tests.characters.factories import approved
from tests.thrash_site.hub.journal.desk import write
from tests.thrash_site.hub.printing.paper import Printed, squeezed, url
from tests.thrash_site.hub.sessions.evenings import play
from thrash_site.hub.journal import pictures
from thrash_site.hub.printing import illustrations
from thrash_site.hub.showing.models import Showing


def wide(width):
    """A test knows a picture by its width."""
    return new_picture(f"Picture {width}", image_bytes(size=(width, 40)))


def widths(response):
    return {each.image.width for page in Printed(response).pdf.pages for each in page.images}


def test_the_book_has_the_pictures_that_its_reader_may_see(gm, gm_client, player, player_client):
    play(gm, {approved(player): 4}, recap="Four strangers met.")
    set_cover(campaign=gm.campaign, new=wide(100))
    docks, lair = write(gm, "The docks", "![[Picture 101]]", kind="place"), write(gm, "Lair", secret=True)
    added = {
        width: pictures.add_to_note(member=gm, note=note, new=wide(width), secret=width == 103).picture
        for width, note in {101: docks, 102: docks, 103: docks, 104: lair, 105: lair}.items()
    }
    for width, to in {104: None, 105: player.user}.items():
        Showing.objects.create(campaign=gm.campaign, kind="picture", picture=added[width], to=to, session=1)

    book = player_client.get(url("chronicle", gm))

    assert widths(book) == {100, 101, 102, 104}
    assert squeezed("The cast 2 The sessions 3 Places 4") in Printed(book).pages[0].replace(".", "")
    assert widths(gm_client.get(url("chronicle", gm), {"secrets": "on"})) == {100, 101, 102, 103, 104, 105}


@pytest.mark.parametrize("limit", ["MOST_PICTURES", "MOST_CHARACTERS"])
def test_too_many_pictures_are_refused(limit, gm, gm_client, monkeypatch):
    monkeypatch.setattr(illustrations, limit, 0)
    pictures.add_to_note(member=gm, note=write(gm, "The docks"), new=wide(100))
    assert "Print fewer sessions" in gm_client.get(url("chronicle", gm)).text


def test_a_book_of_many_pictures_has_them_small(gm, gm_client, monkeypatch):
    pictures.add_to_note(member=gm, note=write(gm, "The docks"), new=wide(1600))
    assert widths(gm_client.get(url("chronicle", gm))) == {1200}
    monkeypatch.setattr(illustrations, "MOST_LARGE", 0)
    assert widths(gm_client.get(url("chronicle", gm))) == {480}
