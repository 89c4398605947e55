"""Which pictures each document is given."""

import re
from base64 import b64decode, b64encode

import pytest
from django.http import HttpResponse

from characters.figures import draw
from characters.portraits.services import set_portrait
from tests.characters.factories import approved, npc
from tests.characters.pages import url as fighter_url
from tests.combat.roster.desk import on_roster
from tests.combat.tournaments import organiser
from tests.thrash_site.hub.printing.paper import url

PORTRAIT = b"RIFF a face"


@pytest.fixture(autouse=True)
def _html_for_pdfs(monkeypatch):
    for module in (
        "characters.printing.printouts",
        "thrash_site.hub.printing.views",
        "combat.tournaments.views.watching",
    ):
        monkeypatch.setattr(f"{module}.pdf_response", lambda html, filename: HttpResponse(html))


@pytest.fixture
def sora(player):
    sora = approved(player)
    set_portrait(fighter=sora, webp=PORTRAIT)
    return sora


def figures_in(response):
    return {b64decode(each).decode() for each in re.findall(r'svg\+xml;base64,([^"]+)', response.text)}


@pytest.mark.parametrize("outline", [False, True])
def test_sheets_and_stat_blocks_have_whole_figures_in_colour_or_outline(gm, gm_client, sora, outline):
    npcs, asked = [npc(gm.campaign), on_roster(gm.campaign)], {"figures": "outline"} if outline else {}

    for address in (fighter_url("pdf", sora, "a4"), url("party", gm)):
        sheet = gm_client.get(address, asked)
        assert figures_in(sheet) == {draw(sora.look, crop="figure", outline=outline)}
        assert b64encode(PORTRAIT).decode() in sheet.text
    blocks = gm_client.get(url("npcs", gm), asked | {"who": "", "instead": ""})
    assert figures_in(blocks) == {draw(each.look, crop="figure", outline=outline) for each in npcs}


@pytest.mark.parametrize(("format", "outline"), [("elimination", False), ("elimination", True), ("round-robin", True)])
def test_a_bracket_has_each_portrait_or_else_the_drawn_face(gm, gm_client, sora, format, outline):
    ninja = on_roster(gm.campaign, "ninja")

    address = organiser.url("bracket_pdf", organiser.announced(sora, ninja, format=format), "a4")
    bracket = gm_client.get(address, {"figures": "outline"} if outline else {})

    assert figures_in(bracket) == {draw(ninja.look, crop="face", outline=outline)}
    assert b64encode(PORTRAIT).decode() in bracket.text
