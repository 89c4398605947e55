"""Filters, totals and the spreadsheet."""

import csv
import io
from uuid import uuid4

import pytest
from django.urls import reverse

from characters.selectors.statements import as_text
from characters.services import advances, ledger
from characters.story.services import beats
from tests.characters.factories import GOROU, approved, npc
from tests.characters.pages import give, url
from tests.characters.story.scenes import ask, complicate, offer, rival, skip_to_session
from tests.support.queries import assert_queries_bounded


@pytest.fixture
def sora(gm, campaign, player, other_player):
    """5 to start, a compel of 4 in session 1; then a reversed complication of 3 and aid for 2."""
    sora = approved(player)
    approved(other_player, GOROU)
    give(gm, npc(campaign, name="The Drowned King"), destiny=7)
    beats.accept_compel(beat=offer(gm, sora), by=gm.user, die=4)
    skip_to_session(campaign, 2)
    advances.reverse(entry=complicate(gm, sora, rival(sora), weight=3).entry, by=gm.user)
    ask(rival(sora))
    return sora


def get(client, campaign, name="campaign_ledger", **filters):
    return client.get(reverse(f"characters:{name}", args=[campaign.pk]), filters)


def destiny(totals):
    return {total.label: total.destiny for total in totals}


def test_totals_count_a_reversal_against_what_it_undid(gm_client, campaign, sora):
    own = gm_client.get(url("ledger", sora)).context["totals"]
    everyones = get(gm_client, campaign).context["totals"]

    assert destiny(own.by_source) == {"Start": 5, "Motivation": 4, "Complication": 0, "Aid from a hook": -2}
    assert destiny(everyones.by_fighter) == {"Gorou": 5, "Sora": 7, "The Drowned King": 7}
    assert everyones.net.destiny == 19


def test_filters(player_client, campaign, sora):
    def amounts(**filters):
        return [entry.destiny for entry in get(player_client, campaign, **filters).context["page"]]

    assert amounts() == [-2, -3, 3, 4, 5]
    assert amounts(source="complication") == [-3, 3]
    assert amounts(first=2, way="out") == [-2, -3]
    assert amounts(last=1, words="MOCKS") == [4]
    assert amounts(words="%") == amounts(first=2, last=1) == amounts(words="\0") == amounts(fighter=uuid4()) == []
    assert get(player_client, campaign, "ledger_csv", first="soon").status_code == 400


def test_paging_keeps_the_filter_and_the_queries(gm, gm_client, campaign, sora):
    def first_page():
        return get(gm_client, campaign, source="gm")

    assert_queries_bounded(9, first_page, add=lambda _: give(gm, sora, destiny=1), times=31)
    assert "?source=gm&amp;page=2" in first_page().text
    assert len(get(gm_client, campaign, source="gm", page=2).context["page"]) == 2


def test_the_spreadsheet_is_utf8_for_excel_and_holds_only_ones_own(gm, player_client, campaign, sora):
    ledger.adjust(fighter=sora, destiny=-1, reason='=SUM(A1), "竜"', by=gm.user, key=uuid4())

    download = get(player_client, campaign, "ledger_csv", first=2)

    assert download.content.startswith(b"\xef\xbb\xbfDate (UTC),Session,")
    assert download["Content-Disposition"] == 'attachment; filename="Neon Dojo ledger.csv"'
    rows = list(csv.DictReader(io.StringIO(download.content.decode("utf-8-sig"), newline="")))
    assert [(row["Fighter"], row["Destiny"], row["Reversed by no."]) for row in rows] == [
        ("Sora", "3", "4"),
        ("Sora", "-3", ""),
        ("Sora", "-2", ""),
        ("Sora", "-1", ""),
    ]
    assert rows[-1]["Reason"] == '\'=SUM(A1), "竜"'


def test_text_cannot_begin_a_formula_wherever_a_cell_may_begin():
    risky = ["=1+1", "+1", "-1", "@A1", " =1", "＝1", "a;=1", 'a;"=1', "a\n=1"]

    assert [as_text(text) for text in risky] == [
        *("'=1+1", "'+1", "'-1", "'@A1", "' =1", "'＝1"),
        *("a;'=1", "a;'\"=1", "a\n'=1"),
    ]
    assert as_text("Kick 6 → 7; a-b") == "Kick 6 → 7; a-b"
