import re

import pytest
from django.utils import timezone

from tests.characters.factories import GOROU, approved, npc
from tests.characters.pages import give
from tests.characters.pages import url as fighter_url
from tests.support.queries import assert_queries_bounded
from tests.thrash_site.hub.house_rules.desk import set_house_rules
from tests.thrash_site.hub.printing.paper import LONG_WORD, SIZES, WORST, Printed, url
from thrash_site.pdf import PdfUnavailable, responses


def changed(client, member):
    return [fighter.name for fighter in client.get(url("", member)).context["changed"]]


def test_the_gm_prints_the_party_and_then_only_what_changed(gm, gm_client, player, player_client):
    sora, _ = approved(player), approved(gm, GOROU)
    npc(gm.campaign, name="Zanzo")
    assert changed(gm_client, gm) == ["Gorou", "Sora"]

    party = Printed(gm_client.get(url("party", gm)))

    today = timezone.localdate()
    for page, name in zip(party.pages, ("GOROU", "SORA"), strict=True):
        assert f"{name}·NEONDOJO" in page
        assert f"PRINTED{today.day}{today:%b%Y}".upper() in page
    give(gm, sora, 3)
    assert changed(gm_client, gm) == []

    sora.set_build(sora.build.replace(name="Sora II"))
    sora.save()
    player_client.get(fighter_url("pdf", sora, "a4"))
    assert (changed(gm_client, gm), changed(player_client, gm)) == (["Sora II"], ["Gorou"])
    instead = re.search(r'name="instead" value="([^"]+)">\s*Only changed', gm_client.get(url("", gm)).text)[1]
    for _ in range(2):  # a PDF viewer may fetch it again to save it
        (page,) = Printed(gm_client.get(url("party", gm), {"who": "", "instead": instead})).pages
        assert "SORAII" in page
    assert changed(gm_client, gm) == []

    set_house_rules(gm.campaign, maneuvers={"punch": {"damage": "9"}})
    assert changed(gm_client, gm) == ["Gorou", "Sora II"]


def test_a_sheet_that_failed_to_print_is_not_counted_as_printed(gm, gm_client, monkeypatch):
    def jam(html):
        raise PdfUnavailable("Jammed.")

    approved(gm)
    monkeypatch.setattr(responses.printer, "print", jam)

    assert "Jammed." in gm_client.get(url("party", gm)).text
    assert changed(gm_client, gm) == ["Sora"]


@pytest.mark.parametrize("document", ["party", "cards"])
def test_no_ticks_print_nothing_and_an_npc_is_nobody_to_a_player(player, player_client, document):
    approved(player)

    for who in ("", npc(player.campaign).pk):
        assert "Tick at least one" in player_client.get(url(document, player), {"who": who}, follow=True).text


def test_the_paper_is_remembered(player, player_client):
    player_client.get(url("", player), {"paper": "letter"})

    assert Printed(player_client.get(url("blank", player))).size == SIZES["letter"]


def test_cards_come_nine_to_a_page_with_their_sums(player, player_client):
    sora = approved(player)

    cards = Printed(player_client.get(url("cards", player), {"who": sora.pk, "paper": "letter"}))

    assert [page.count("SORA") - (n == 0) for n, page in enumerate(cards.pages)] == [9, len(sora.sheet.moves) - 9]
    assert "Kick 2 AP 11 AV 7 Damage" in cards
    assert "Finesse 5 + Kick 6" in cards


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize("document", ["party", "cards"])
def test_the_worst_fighter_loses_nothing_and_splits_no_move(gm, gm_client, document, paper):
    approved(gm, WORST)
    approved(gm, GOROU)

    printed = Printed(gm_client.get(url(document, gm), {"paper": paper}))

    assert printed.size == SIZES[paper]
    assert "竜 Ryū <&>" in printed
    assert not any("GOROU" in page and "竜" in page for page in printed.pages)
    for n in range(40):
        (page,) = [page for page in printed.pages if f"GO{n}X" in page]
        assert "SWEEPAV" in page.partition(f"END{n}X")[2].partition(f"GO{n + 1}X")[0]
    if document == "party":
        assert printed.text.count(LONG_WORD) == 2
        assert set(re.findall(r"W(\d+?)(?=W|竜|PRINTED|$)", printed.text)) >= {str(n) for n in range(3000)}


def test_a_glyph_that_no_font_has_is_noticed(db):
    with pytest.raises(AssertionError, match="a glyph is missing"):
        Printed(responses.pdf_response('<html lang="en"><title>Tofu</title><p>a\U0010fffd', filename="tofu"))


def test_the_print_page_takes_the_same_queries_for_any_party(gm, gm_client):
    def add_fighters(number):
        approved(gm, name=f"Sora {number}")
        npc(gm.campaign)

    assert_queries_bounded(9, lambda: gm_client.get(url("", gm)), add=add_fighters)
