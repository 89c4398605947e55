"""The tournament's pages and its PDF, without a browser."""

from io import BytesIO
from uuid import uuid4

import pytest
from django.urls import reverse
from pypdf import PdfReader

from combat.tournaments.board import current_board
from tests.characters.factories import npc
from tests.combat.pages import Forms
from tests.combat.roster.desk import on_roster
from tests.combat.tournaments.organiser import announced, board, career_page, drafted, match, opened, typed, url, won
from tests.support.queries import queries_of


def form_on(response, having):
    return next(form for form in Forms(response.text).all if form.values(having) or having in form.fields)


def set_up(client, campaign, picks, **terms):
    fields = {"once": uuid4(), "name": "Cup", "format": "elimination", "best_of": 1, "picking": 1} | terms
    for who, (team, rank) in picks.items():
        fields |= {f"team-{who.pk}": team, f"rank-{who.pk}": rank}
    return client.post(reverse("combat:new_tournament", args=[campaign.pk]), fields)


def test_seeds_are_as_numbered_and_the_rest_follow(gm_client, campaign, sora, gorou, thugs):
    picks, key = {sora: (1, ""), gorou: (2, 7), thugs[0]: (1, 3), thugs[1]: ("", 1)}, uuid4()
    for _ in range(2):
        set_up(gm_client, campaign, picks, once=key)
    assert board(campaign.tournaments.get()).names == {1: "Ash", 2: "Gorou", 3: "Sora"}


def test_a_bad_field_is_refused_and_the_picks_are_kept(gm_client, campaign, sora, gorou):
    assert "at least two entrants" in set_up(gm_client, campaign, {sora: (1, "")}).text
    crowd = {on_roster(campaign): (1, "") for _ in range(13)}
    assert "at most 12 entrants" in set_up(gm_client, campaign, crowd, format="round-robin").text
    response = set_up(gm_client, campaign, {sora: (1, 4), gorou: (1, "")}, format="relay")
    assert "someone on each team" in response.text
    assert form_on(response, "picking").fields[f"rank-{sora.pk}"] == "4"
    assert not campaign.tournaments.exists()


def test_a_draft_is_the_gms_secret_and_an_npc_shows_only_a_name(gm_client, player_client, campaign, sora):
    boss = npc(campaign, name="Lord Vesper")
    draft = drafted(sora, boss, name="Night Trial")
    for page in (reverse("combat:tournaments", args=[campaign.pk]), career_page(sora)):
        assert "Night Trial" not in player_client.get(page).text
    for page in (url("tournament", draft), url("match", draft, "1-1"), url("bracket_pdf", draft, "a4")):
        assert player_client.get(page).status_code == 404
    assert current_board(campaign) is None
    gm_client.post(url("announce_tournament", draft))
    page = player_client.get(url("tournament", draft)).text
    assert ("Lord Vesper" in page, str(boss.pk) in page, "hx-post" in page) == (True, False, False)
    assert opened(draft).state.fighters["lord-vesper"].health_shown == "bar"


def test_the_entrants_can_change_until_the_first_fight(gm_client, cup, thugs):
    form = form_on(gm_client.get(url("edit_tournament", cup)), "picking")
    gm_client.post(url("edit_tournament", cup), form.fields | {f"team-{thugs[2].pk}": 1})
    assert list(board(cup).names.values()) == ["Sora", "Ash", "Brick", "Gorou", "Cinder"]
    typed(cup, "1-2", 4)
    assert "entrants are fixed" in gm_client.post(url("edit_tournament", cup), form.fields).text
    form = form_on(gm_client.get(url("edit_tournament", cup)), "name")
    gm_client.post(url("edit_tournament", cup), form.fields | {"name": "Dock Cup"})
    assert (board(cup).name, len(board(cup).names)) == ("Dock Cup", 5)


def test_a_result_sent_twice_or_from_an_old_page_counts_once(gm_client, sora, gorou):
    tournament = announced(sora, gorou, best_of=3)
    here, elsewhere = (form_on(gm_client.get(url("match", tournament, "1-1")), "winner") for _ in range(2))
    for form in (here, here, elsewhere):
        response = gm_client.post(form.attrs["action"], form.fields | {"winner": 2})
    assert "moved on" in response.text
    assert match(tournament, "1-1").wins(2) == 1


def test_clearing_a_result_asks_again_if_more_has_happened_meanwhile(gm_client, cup):
    page = url("correct_result", cup, typed(cup, "1-1", 1))
    asked = gm_client.post(page, {"once": uuid4(), "clear": 1})
    assert "Final: Sora loses the place." in asked.text
    typed(cup, "1-2", 3)
    final = opened(cup, "2-1")
    asked = gm_client.post(page, form_on(asked, "accept").fields)
    assert "“Sora vs Brick, under way” is struck out" in asked.text
    gm_client.post(page, form_on(asked, "accept").fields)
    assert (match(cup, "1-1").status, match(cup, "2-1").sides) == ("ready", (None, 3))
    assert "no longer on the bracket" in gm_client.post(page, form_on(asked, "accept").fields, follow=True).text
    won(final, by="sora")
    assert not board(cup).champion


def test_a_withdrawal_is_a_walkover_and_can_be_taken_back(gm_client, cup):
    gm_client.post(url("withdraw", cup, 1))
    assert (match(cup, "1-1").status, match(cup, "2-1").sides) == ("walkover", (4, None))
    assert str(board(cup).entrants[4].record) == "0–0"
    asked = gm_client.post(url("withdraw", cup, 1), {"return": 1})
    assert "Final: Gorou loses the place." in asked.text
    gm_client.post(url("withdraw", cup, 1), form_on(asked, "accept").fields)
    assert match(cup, "1-1").status == "ready"


def test_one_with_fights_is_called_off_and_not_deleted(gm_client, campaign, cup, sora, gorou):
    typed(cup, "1-1", 1)
    gm_client.post(url("discard_tournament", cup))
    assert current_board(campaign).name == "Harbour Cup"
    gm_client.post(url("call_off_tournament", cup))
    assert (board(cup).status, current_board(campaign)) == ("Called off", None)
    gm_client.post(url("discard_tournament", drafted(sora, gorou)))
    assert list(campaign.tournaments.all()) == [cup]


def test_the_big_screen_prefers_a_running_tournament_to_tonights_champion(campaign, cup, sora, gorou):
    typed(announced(sora, gorou, name="Grudge"), "1-1", 1)
    assert current_board(campaign).name == "Harbour Cup"
    cup.delete()
    assert current_board(campaign).champion == "Sora"
    campaign.sessions_played += 1
    assert current_board(campaign) is None


def test_more_tournaments_and_fights_cost_no_more_queries(gm_client, campaign, cup, sora, gorou):
    def queries():
        pages = reverse("combat:tournaments", args=[campaign.pk]), url("tournament", cup), career_page(sora)
        return len(queries_of(lambda: [gm_client.get(page) for page in pages]))

    typed(cup, "1-1", 1)
    few = queries()
    typed(cup, "1-2", 2)
    for _ in range(3):
        typed(announced(sora, gorou), "1-1", 1)
    assert queries() <= few


@pytest.mark.parametrize(
    ("format", "paper", "size"),
    [("elimination", "a4", (842, 595)), ("round-robin", "letter", (612, 792)), ("relay", "a4", (595, 842))],
)
def test_the_bracket_prints(player_client, campaign, sora, gorou, format, paper, size):
    name = "竜 Ryū <&> " + "W" * 60
    tournament = announced(sora, on_roster(campaign, name=name), gorou, format=format, teams=[1, 2, 1])
    pdf = PdfReader(BytesIO(player_client.get(url("bracket_pdf", tournament, paper)).content))
    assert (round(pdf.pages[0].mediabox.width), round(pdf.pages[0].mediabox.height)) == size
    assert "/StructTreeRoot" in pdf.root_object
    text = "".join("".join(page.extract_text().split()) for page in pdf.pages)
    for words in ("HARBOURCUP", "SORA", "".join(name.upper().split())):
        assert words in text
