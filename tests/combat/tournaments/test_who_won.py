"""The bracket, careers, the big screen, replays, lists and recaps all name the same winner."""

import re
from html import unescape
from importlib import import_module

import pytest
from django.apps import apps
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from campaigns.models import GameSession
from characters.services.fighters import set_retired
from combat import services
from combat.big_screen import now_showing
from combat.big_screen.services import switch_on
from combat.models import Encounter, MatchFight, SeatSummary, Tournament
from combat.roster.services import delete_npc
from combat.services import careers
from combat.services.console import correcting
from combat.services.locked_tournament import HasConsequences
from combat.tournaments import printing
from combat.tournaments.services import results
from combat.tournaments.services.results import TypedResult
from tests.cast import make_user
from tests.combat.scenes import begun, do, in_order, knock_out, set_value
from tests.combat.tournaments.organiser import announced, board, career_page, match, opened, typed, won
from tests.thrash_site.hub.transfer.luggage import exported, imported
from thrash_site.hub.printing.chronicle import Contents, chronicle_context
from thrash_site.hub.search.services import search
from thrash_site.hub.sessions.forms.wrap_up import CorrectionForm
from thrash_site.hub.sessions.recap import draft_recap, recaps
from thrash_site.hub.sessions.record import SessionRecord

RULING = "Gorou wins by the GM's ruling"


def accepting(change, **arguments):
    try:
        change(by=None, **arguments)
    except HasConsequences as warning:
        change(by=None, accept=warning.token, **arguments)


def correct(tournament, result, fight=0):
    accepting(results.correct_result, tournament=tournament, fight=tournament.fights.all()[fight].pk, result=result)


def withdraw(tournament, *seeds, withdrawn=True):
    for seed in seeds:
        accepting(results.set_withdrawn, tournament=tournament, seed=seed, withdrawn=withdrawn)


def outcomes(*fighters):
    return [[outing.summary.outcome for outing in careers.outings(fighter)] for fighter in fighters]


def words(client, url):
    return re.sub(r"\s+", " ", unescape(strip_tags(client.get(url).text)))


@pytest.fixture
def link(campaign):
    return switch_on(campaign=campaign)


@pytest.fixture
def between_fights(monkeypatch):
    monkeypatch.setattr(now_showing, "fight_on", lambda campaign: None)


@pytest.fixture
def final(sora, gorou):
    """Sora has knocked Gorou out."""
    tournament = announced(sora, gorou)
    knock_out(in_order(opened(tournament), "sora", "gorou"))
    return tournament


def test_a_corrected_match_is_corrected_everywhere(final, campaign, sora, gorou, link, player_client):
    correct(final, TypedResult(2))

    fight = Encounter.objects.get()
    assert outcomes(sora, gorou) == [["lost"], ["won"]]
    assert [(each.name, each.won, each.lost) for each in now_showing.lobby_of(link).roster] == [
        ("Gorou", 1, 0),
        ("Sora", 0, 1),
    ]
    assert draft_recap(SessionRecord(campaign, 1)).splitlines()[1:] == [
        f"Harbour Cup: Final: Sora vs Gorou. {RULING}.",
        "Harbour Cup went to Gorou.",
    ]
    for url in (
        link.get_absolute_url(),
        reverse("hub:campaign_stream", args=[campaign.pk]),
        reverse("combat:fights", args=[campaign.pk]),
        reverse("combat:replay", args=[campaign.pk, fight.pk]) + "?at=999",
        fight.get_absolute_url(),
        GameSession(campaign=campaign, number=1).get_absolute_url(),
    ):
        page = words(player_client, url)
        assert RULING in page, url
        assert "Sora wins in round" not in page, url


def test_correcting_it_back_gives_the_fight_as_it_was_fought(final, sora, gorou):
    correct(final, TypedResult(None))
    assert (Encounter.objects.get().result, outcomes(sora, gorou)) == ("A draw by the GM's ruling", [["drew"]] * 2)
    correct(final, TypedResult(1))
    assert (Encounter.objects.get().result, outcomes(sora, gorou)) == ("Sora wins in round 1", [["won"], ["lost"]])


def test_a_correction_finds_the_right_fighter_when_an_npc_is_the_first_seed(sora, thugs):
    tournament = announced(thugs[0], sora)
    won(opened(tournament), by="ash-1")
    assert (board(tournament).champion, outcomes(sora)) == ("Ash", [["lost"]])
    correct(tournament, TypedResult(2))
    assert (Encounter.objects.get().result, outcomes(sora)) == ("Sora wins by the GM's ruling", [["won"]])


def test_a_correction_outlasts_a_corrected_die_but_not_an_undone_ending(sora, gorou):
    tournament = announced(sora, gorou)
    fight = in_order(opened(tournament), "sora", "gorou")
    set_value(fight, "gorou", "health", 1)
    do(fight, "sora", "attack:kick", roll=9, on="gorou")
    do(fight, "gorou", "take")
    correct(tournament, TypedResult(2))

    correcting.correct_die(encounter=fight, die=correcting.typed_dice(fight)[0].id, face=8, by=None)
    assert (board(tournament).champion, Encounter.objects.get().result) == ("Gorou", RULING)
    while Encounter.objects.get().is_over:
        services.undo(encounter=fight, by=None)
    assert (match(tournament, "1-1").status, outcomes(sora, gorou)) == ("live", [[], []])


def test_a_fight_that_is_cleared_or_struck_out_counts_for_nobody(cup, sora, gorou):
    won(opened(cup), by="sora")
    typed(cup, "1-2", 2)
    won(opened(cup, "2-1"), by="sora")

    correct(cup, None)
    typed(cup, "1-1", 4)

    assert outcomes(sora, gorou) == [["no contest", "no contest", "lost"], ["no contest", "won"]]
    assert [fight.result for fight in Encounter.objects.all()] == ["Struck out of the tournament"] * 2


@pytest.mark.parametrize("is_a_match", [True, False])
def test_a_fight_that_is_called_off_is_no_draw(sora, gorou, link, player_client, is_a_match):
    fight = opened(announced(sora, gorou)) if is_a_match else begun(sora, gorou)
    services.end(encounter=fight, by=None)

    assert outcomes(sora, gorou) == [["no contest"]] * 2
    for url in (link.get_absolute_url(), fight.get_absolute_url()):
        assert '<p class="shout">No contest</p>' in player_client.get(url).text
    assert "drawn" not in words(player_client, career_page(sora))


def test_typed_results_reach_careers_the_big_screen_and_the_recap(
    cup, campaign, sora, link, player_client, between_fights
):
    won(opened(cup), by="sora")
    typed(cup, "1-2", 3)
    assert "Semi-final 2: Brick beat Ash." in words(player_client, link.get_absolute_url())

    typed(cup, "2-1", 3)
    assert "Harbour Cup went to Brick." in words(player_client, link.get_absolute_url())
    lobby = now_showing.lobby_of(link)
    assert (lobby.last_result, lobby.roster[0].won, lobby.roster[0].lost) == ("Brick wins", 1, 1)
    assert "lost Harbour Cup: Final Session 1 · Typed in by the GM" in words(player_client, career_page(sora))
    assert "Harbour Cup: Final: Sora vs Brick. Brick wins." in draft_recap(SessionRecord(campaign, 1))


def test_the_ticker_names_the_champion_after_a_walkover(cup, link, client, between_fights):
    typed(cup, "1-2", 2)
    won(opened(cup), by="sora")
    withdraw(cup, 1)

    page = words(client, link.get_absolute_url())
    assert "Harbour Cup went to Ash." in page
    assert "Sora wins" not in page


def test_a_recap_left_as_drafted_follows_a_correction_and_is_printed_once(final, campaign, gm, player_client):
    own = "Harbour Cup: Final: Sora vs Gorou. Somehow Sora wins."
    recap = f"{own}\n{draft_recap(SessionRecord(campaign, 1))}"
    session = GameSession.objects.create(campaign=campaign, number=1, finished=timezone.now(), recap=recap)
    (chapter,) = chronicle_context(gm, Contents())["chapters"]
    assert (chapter["recap"], chapter["fights"]) == (recap, [])

    campaign.sessions_played = 1
    campaign.save()
    correct(final, TypedResult(2))

    (chapter,) = chronicle_context(gm, Contents())["chapters"]
    corrected = recap.replace("Sora wins in round 1", RULING).replace("went to Sora", "went to Gorou")
    assert (chapter["recap"], chapter["fights"]) == (corrected, [])
    home = reverse("hub:campaign_stream", args=[campaign.pk])
    for url in (session.get_absolute_url(), home, reverse("hub:sessions", args=[campaign.pk])):
        assert "went to Gorou" in words(player_client, url)
    (hit,) = search(gm, "went", only="Sessions").hits
    assert "went to Gorou" in "".join(part.text for part in hit.snippet)
    assert CorrectionForm(session=session, fighters=[], given={})["recap"].value() == corrected


def test_a_drafted_recap_gives_up_a_typed_final_that_is_cleared_and_fought_again_later(campaign, sora, gorou):
    tournament = announced(sora, gorou)
    typed(tournament, "1-1", 1)
    session = GameSession(number=1, recap=draft_recap(SessionRecord(campaign, 1)))
    assert session.recap.endswith("Sora wins.\nHarbour Cup went to Sora.")
    campaign.sessions_played = 1
    campaign.save()
    expected = ["Harbour Cup: Final: Sora vs Gorou. Struck out of the tournament.", "Harbour Cup was left undecided."]

    correct(tournament, None)
    assert recaps(campaign, [session])[1].text.splitlines()[1:] == expected
    typed(tournament, "1-1", 2)
    assert recaps(campaign, [session])[1].text.splitlines()[1:] == expected


@pytest.mark.parametrize("saved", ["Harbour Cup was left undecided.", "Harbour Cup went to nobody."])
def test_a_recap_saved_while_there_was_no_champion_names_the_one_who_follows(campaign, sora, gorou, saved):
    typed(announced(sora, gorou), "1-1", 2)

    assert recaps(campaign, [GameSession(number=1, recap=saved)])[1].text == "Harbour Cup went to Gorou."


def test_of_two_fights_billed_alike_the_one_that_the_recap_leaves_out_is_untold(campaign, sora, gorou):
    first = begun(sora, gorou)
    won(first, by="sora")
    won(begun(sora, gorou), by="gorou")

    told = recaps(campaign, [GameSession(number=1, recap="Sora vs Gorou. Gorou wins.")])[1]
    assert (told.text, told.untold) == ("Sora vs Gorou. Gorou wins.", [first])


def test_when_both_finalists_withdraw_there_is_no_champion(campaign, sora, gorou, gm_client):
    tournament = announced(sora, gorou)
    withdraw(tournament, 1, 2)

    assert (board(tournament).status, tournament.champion, list(Tournament.objects.running())) == ("Finished", "", [])
    assert "There is no champion" in words(gm_client, tournament.get_absolute_url())
    assert "went to" not in draft_recap(SessionRecord(campaign, 1))
    withdraw(tournament, 1, 2, withdrawn=False)
    assert (board(tournament).status, match(tournament, "1-1").status) == ("Under way", "ready")


def test_the_printed_bracket_says_that_both_finalists_withdrew(sora, gorou):
    tournament = announced(sora, gorou)

    def printed():
        return strip_tags(render_to_string(printing.TEMPLATE, printing.context(board(tournament), "a4"))).split()

    assert "Nobody" not in printed()
    withdraw(tournament, 1, 2)
    assert printed()[-8:] == ["1", "Sora", "w/d", "2", "Gorou", "w/d", "Champion", "Nobody"]


def test_a_retired_or_deleted_entrant_is_not_up_next(cup, sora, thugs, gm_client):
    set_retired(fighter=sora, retired=True)
    assert [card.billing for card in board(cup).up_next] == ["Ash vs Brick"]
    delete_npc(entry=thugs[0])

    page = words(gm_client, cup.get_absolute_url())
    assert "Up next" not in page
    assert all(f"{name} is no longer in play" in page for name in ("Sora", "Ash"))
    withdraw(cup, 2)
    set_retired(fighter=sora, retired=False)
    assert (board(cup).absent, [card.billing for card in board(cup).up_next]) == ([], ["Sora vs Gorou"])


@pytest.fixture
def as_the_first_release_left_it(final, campaign, sora, gorou):
    """A corrected match, a fight that was called off, and a champion who has withdrawn, with stale copies."""
    row = final.fights.get()
    row.set_fight(TypedResult(2).written_on(row.fight))
    row.save()
    Tournament.objects.update(champion="Gorou")
    services.restore_after_fights(campaign=campaign)
    called_off = begun(sora, gorou)
    services.end(encounter=called_off, by=None)
    for summary in SeatSummary.objects.filter(seat__encounter=called_off):
        summary.stored["outcome"] = "drew"
        summary.save()
    empty = announced(sora, gorou, name="Empty Cup")
    empty.entrants.update(withdrawn=timezone.now())
    Tournament.objects.filter(pk=empty.pk).update(champion="Gorou", won_in_session=1)
    typed(announced(sora, gorou, name="Paper Cup"), "1-1", 1)
    MatchFight.objects.update(entered=None, session=None)


def migrated(campaign):
    for operation in import_module("combat.migrations.0005_copy_results").Migration.operations:
        operation.code(apps, None)
    return campaign


def moved(campaign):
    return imported(exported(campaign), make_user("Nia"))


@pytest.mark.parametrize("opened_by", [migrated, moved])
def test_what_the_first_release_stored_follows_the_brackets_too(as_the_first_release_left_it, campaign, opened_by):
    campaign = opened_by(campaign)

    assert outcomes(*campaign.fighters.order_by("name")) == [
        ["won", "no contest", "lost"],
        ["lost", "no contest", "won"],
    ]
    assert [fight.result for fight in campaign.encounters.order_by("begun")] == [RULING, "Ended, with no winner"]
    assert {each.name: each.champion for each in campaign.tournaments.all()} == {
        "Harbour Cup": "Gorou",
        "Empty Cup": "",
        "Paper Cup": "Sora",
    }
