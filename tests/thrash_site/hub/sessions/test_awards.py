"""What a session paid, through corrections, reopenings, caps and the Dojo's halving. Fighters start with 5 Destiny."""

import csv
import io
from pathlib import Path
from random import Random
from uuid import uuid4

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.errors import Refused
from campaigns.models import Binned
from campaigns.services import cancel_plan
from characters.forms import FilterForm
from characters.models import LedgerEntry
from characters.rules import Purchase
from characters.rules.orders import Order
from characters.selectors.statements import totals
from characters.services import advances, fighters, ledger
from characters.services.audit import faults_of
from characters.services.awards import awards_of
from tests.characters.factories import GOROU, SORA, approved
from tests.characters.pages import fresh, give, purse
from tests.characters.story.scenes import complicate, set_options
from tests.tabs import Tab
from tests.thrash_site.hub.transfer.luggage import exported, imported
from tests.thrash_site.modules.switching import switch
from thrash_site.hub.bin.services import restore
from thrash_site.hub.sessions.record import unreversed_rows
from thrash_site.hub.sessions.services.wrap_up import Award, correct_session, end_session, reopen

from .evenings import moves, play

FIRST_RELEASE = Path(__file__).parents[3] / "releases" / "0.1.0"
ADEPT = SORA.replace(techniques={"punch": 6, "focus": 6, "block": 4, "evade": 4, "kick": 4})


@pytest.fixture
def sora(player):
    return approved(player, ADEPT)


@pytest.fixture
def correct(gm_client, campaign):
    def correct(fighter, number=1, **row):
        response = Tab(gm_client, "hub:correct_session", campaign, number).save({fighter: row})
        assert response.status_code == 302
        return purse(fighter)[0]

    return correct


def buy_advance(fighter):
    advances.buy_advance(fighter=fighter, by=fighter.owner, key=uuid4())


def learn_an_art(gm, fighter):
    switch(gm.campaign, "dojo")
    order = Order(purchase=Purchase(module="dojo", item="art-chi"))
    advances.buy(fighter=fighter, order=order, by=gm.user, key=uuid4(), free=True)


def reopen_last(gm):
    reopen(campaign=gm.campaign, number=gm.campaign.sessions_played, by=gm.user)


def test_a_partly_spent_award_is_raised_under_a_cap(campaign, gm, sora, correct):
    set_options(campaign, destiny_cap=10)
    give(gm, sora, destiny=-4)
    play(gm, {sora: 8})
    buy_advance(sora)

    assert correct(sora, destiny=9) == 4
    assert correct(sora, destiny=12) == 4
    assert sora.ledger.filter(source="award").last().reason == "Playing (3 lost to the cap of 10)"


def test_a_later_cap_takes_nothing_and_stops_a_raise(campaign, gm, gm_client, sora, correct):
    give(gm, sora, destiny=9)
    play(gm, {sora: 7})
    set_options(campaign, destiny_cap=10)

    assert correct(sora, reason="Role-playing") == 21
    assert correct(sora, destiny=8) == 21
    reopen_last(gm)
    Tab(gm_client, "hub:wrap_up", campaign).save()
    assert purse(sora) == (21, 0)
    assert correct(sora, destiny=5) == 19


def test_what_the_cap_cut_stays_cut_once_there_is_room(campaign, gm, gm_client, sora, correct):
    set_options(campaign, destiny_cap=7)
    play(gm, {sora: 8})
    buy_advance(sora)

    assert correct(sora, reason="Role-playing") == 1
    assert sora.ledger.filter(source="award").last().reason == "Role-playing (6 lost to the cap of 7)"
    assert "Award (paid 2)" in Tab(gm_client, "hub:correct_session", campaign, 1).text


def test_earnings_while_a_session_is_reopened_count_against_the_cap(campaign, gm, sora):
    set_options(campaign, destiny_cap=10)
    play(gm, {sora: 5})
    reopen_last(gm)
    complicate(gm, sora, None, weight=4)

    play(gm, {sora: 5})

    assert purse(sora) == (10, 0)


def test_an_art_halves_an_award_once(campaign, gm, sora, correct):
    learn_an_art(gm, sora)
    play(gm, {sora: 8})

    assert correct(sora, reason="Role-playing") == 5 + 4
    assert sora.ledger.last().reason == "Role-playing (8 before training)"
    assert correct(sora, destiny=10) == 5 + 5
    switch(campaign, "dojo", on=False)
    assert correct(sora, destiny=6) == 5 + 3


def test_an_art_learnt_afterwards_does_not_halve_it(gm, sora, correct):
    play(gm, {sora: 8})
    learn_an_art(gm, sora)

    assert correct(sora, destiny=10) == 5 + 10


def test_turning_to_pure_combat_takes_no_award_with_a_change_of_words(campaign, gm, sora, correct):
    play(gm, {sora: 4})
    set_options(campaign, pure_combat=True)

    assert correct(sora, reason="Role-playing") == 9


def test_an_award_reversed_on_the_ledger_stays_reversed(campaign, gm, gm_client, sora):
    play(gm, {sora: 4})
    advances.reverse(entry=sora.ledger.last(), by=gm.user)

    reopen_last(gm)
    Tab(gm_client, "hub:wrap_up", campaign).save()

    assert moves(sora) == [("award", 4), ("reversal", -4)]


def test_new_words_from_an_old_tab_keep_a_newer_number(campaign, gm, gm_client, sora, correct):
    play(gm, {sora: 4})
    old_tab = Tab(gm_client, "hub:correct_session", campaign, 1)
    correct(sora, destiny=6)

    old_tab.save({sora: {"reason": "Role-playing"}})

    assert (purse(sora), sora.ledger.last().reason) == ((11, 0), "Role-playing")


def test_a_second_correction_from_one_form_is_not_dropped_in_silence(campaign, gm, gm_client, sora):
    play(gm, {sora: 4})
    tab = Tab(gm_client, "hub:correct_session", campaign, 1)
    tab.save({sora: {"destiny": 7}})

    assert "these changes are not saved" in tab.save({sora: {"destiny": 6}}).text
    tab.save()
    assert purse(sora) == (11, 0)


def session_ledger(client, campaign, number, name="campaign_ledger"):
    return client.get(reverse(f"characters:{name}", args=[campaign.pk]), {"first": number, "last": number})


def test_a_correction_shows_under_its_own_session(campaign, gm, gm_client, other_player, sora, correct):
    gorou = approved(other_player, GOROU)
    play(gm)
    play(gm, {sora: 5, gorou: 5})
    correct(sora, 2, destiny=8)
    correct(gorou, 2, destiny=3)

    paid = session_ledger(gm_client, campaign, 2).context["totals"].by_fighter

    assert {total.label: total.destiny for total in paid} == {"Sora": 8, "Gorou": 3}
    assert list(session_ledger(gm_client, campaign, 3).context["page"]) == []


def test_a_reversal_stored_under_a_later_session_shows_under_its_rows(campaign, gm, gm_client, sora):
    play(gm)
    play(gm, {sora: 5})
    ledger.record(
        fighter=fresh(sora), source="reversal", reason="Undone", by=None, destiny=-5, reverses=sora.ledger.last()
    )
    assert sora.ledger.last().session == 3

    page, download = (session_ledger(gm_client, campaign, 2, name) for name in ("campaign_ledger", "ledger_csv"))

    assert ([row.destiny for row in page.context["page"]], "· session 3" in page.text) == ([-5, 5], False)
    assert [row["Session"] for row in csv.DictReader(io.StringIO(download.text))] == ["2", "2"]
    assert list(session_ledger(gm_client, campaign, 3).context["page"]) == []


@pytest.mark.parametrize(
    ("note", "paid", "typed", "paid_for_12"),
    [
        ("", 4, "4", 12),
        (" (8 before training)", 4, "8", 6),
        (" (5 lost to the cap of 8)", 3, "8", 3),
        (" (8 before training) (1 lost to the cap of 8)", 3, "8", 3),
    ],
)
def test_an_award_with_only_a_ledger_row(campaign, gm, gm_client, sora, correct, note, paid, typed, paid_for_12):
    play(gm)
    ledger.record(fighter=sora, source="award", reason=f"Playing{note}", by=None, destiny=paid, session=1)

    fields = Tab(gm_client, "hub:correct_session", campaign, 1).fields

    assert (fields[f"{sora.pk}-destiny"], fields[f"{sora.pk}-reason"]) == (typed, "Playing")
    assert correct(sora, reason="Role-playing") == 5 + paid
    assert correct(sora, destiny=12) == 5 + paid_for_12


def test_a_reopened_session_ends_from_the_form_as_it_was_left(campaign, gm, gm_client, player, other_player, sora):
    gorou, absent, plain = approved(other_player, GOROU), approved(player, name="Home"), approved(player, name="Mika")
    rows = {
        sora: {"destiny": 7, "reasons": ["Role-playing", "Helping out"], "note": "Snacks; and dice"},
        gorou: {"destiny": 3, "note": "Good gaming, mostly"},
        absent: {"present": None},
    }
    Tab(gm_client, "hub:wrap_up", campaign).save(rows, destiny=4)
    fighters.set_retired(fighter=gorou, retired=True)
    campaign.refresh_from_db()
    reopen_last(gm)

    form = gm_client.get(reverse("hub:wrap_up", args=[campaign.pk])).context["form"]

    assert form["destiny"].value() == 4
    assert {fighter: [field.value() for field in row] for fighter, row in form.rows} == {
        sora: [True, 7, ["Role-playing", "Helping out"], "Snacks; and dice"],
        gorou: [True, 3, [], "Good gaming, mostly"],
        absent: [False, None, None, None],
        plain: [True, None, [], ""],
    }


def test_the_awards_of_a_reopened_session_travel_with_the_campaign(campaign, gm, sora):
    play(gm, {sora: 7})
    reopen_last(gm)

    copy = imported(exported(campaign), gm.user)

    assert [(award.destiny, award.paid) for award in awards_of(copy.upcoming).values()] == [(7, 7)]


def test_the_awards_of_a_reopened_session_come_back_from_the_bin_with_it(campaign, gm, gm_client, sora):
    play(gm, {sora: 7})
    reopen_last(gm)
    cancel_plan(campaign=campaign, number=1)

    restore(binned=Binned.objects.get())
    Tab(gm_client, "hub:wrap_up", campaign).save()

    assert moves(sora) == [("award", 7), ("reversal", -7), ("award", 7)]


def test_the_first_releases_awards_are_reworded_without_moving_destiny(gm, gm_client):
    campaign = imported((FIRST_RELEASE / "campaign.zip").read_bytes(), gm.user)
    party = list(campaign.fighters.filter(ledger__source="award").distinct())
    before = [purse(fighter) for fighter in party]

    for session in campaign.game_sessions.finished():
        rows = {fighter: {"reason": "Reworded"} for fighter in party if fighter.pk in awards_of(session)}
        Tab(gm_client, "hub:correct_session", campaign, session.number).save(rows)

    assert [purse(fighter) for fighter in party] == before
    assert {row.reason for row in unreversed_rows(campaign, "award")} == {"Reworded"}


def test_back_after_ending_a_session_does_not_end_the_next(screens, campaign, gm, sora):
    page = screens.laptop(gm.user)
    page.goto(campaign.get_absolute_url())
    page.get_by_role("link", name="End session").click()
    page.get_by_role("button", name="Award and end the session").click()
    expect(page.get_by_text("Session 1 is in the books.")).to_be_visible()

    page.go_back()
    page.get_by_label("Destiny for everyone").fill("8")
    page.get_by_role("button", name="Award and end the session").click()

    expect(page.locator(".notice.bad")).to_have_text("Session 1 has already ended.")
    campaign.refresh_from_db()
    assert (campaign.sessions_played, purse(sora)) == (1, (10, 0))


class Table:
    """Random play. Each step checks what it may do to the balance."""

    def __init__(self, gm, fighter, seed):
        self.gm, self.campaign, self.fighter, self.dice = gm, gm.campaign, fighter, Random(seed)
        self.awarded = {}
        self.corrections = 0

    @property
    def held(self):
        return purse(self.fighter)[0]

    def end(self, destiny=None):
        number, destiny = self.campaign.next_session, self.dice.randint(0, 9) if destiny is None else destiny
        awards = {self.fighter.pk: Award(destiny, "Playing")}
        end_session(campaign=self.campaign, number=number, awards=awards, notes="", by=self.gm.user)
        self.awarded[number] = destiny

    def spend(self):
        buy_advance(self.fighter)

    def earn(self):
        complicate(self.gm, self.fighter, None, weight=self.dice.randint(1, 4))

    def cap(self):
        set_options(self.campaign, destiny_cap=self.dice.choice([None, None, 6, 10, 15]))

    def halve(self):
        switch(self.campaign, "dojo", on="dojo" not in self.campaign.options.modules)

    def _correct(self, number, destiny):
        before, change = self.held, destiny - self.awarded[number]
        awards = {self.fighter.pk: Award(destiny, f"Reason {self.corrections}")}
        correct_session(campaign=self.campaign, number=number, awards=awards, by=self.gm.user, key=uuid4())
        self.awarded[number], self.corrections = destiny, self.corrections + 1
        assert (self.held - before) * change >= 0
        assert self.held <= max(before, self.campaign.options.destiny_cap or self.held)

    def reword(self):
        before, number = self.held, self.dice.choice(list(self.awarded))
        try:
            self._correct(number, self.awarded[number])
        except Refused as refusal:
            pytest.fail(str(refusal))
        assert self.held == before

    def renumber(self):
        self._correct(self.dice.choice(list(self.awarded)), self.dice.randint(0, 12))

    def reopen_and_end(self):
        before, number = self.held, self.campaign.sessions_played
        reopen_last(self.gm)
        self.end(self.awarded[number])
        assert self.held == before

    def reopen_and_play_on(self):
        reopen_last(self.gm)
        self.dice.choice([self.earn, self.cap, self.halve])()
        self.end()

    def total(self, **filters):
        return totals(FilterForm(filters).apply(LedgerEntry.objects.filter(fighter=self.fighter))).net.destiny


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_corrected_the_sessions_add_up_to_the_ledger(campaign, gm, sora, seed):
    learn_an_art(gm, sora)
    table = Table(gm, sora, seed)
    steps = [table.end, table.spend, table.earn, table.cap, table.halve, table.reopen_and_end, table.reopen_and_play_on]
    table.end()

    for step in table.dice.choices([*steps, *[table.reword, table.renumber] * 2], k=50):
        before = table.held
        try:
            step()
        except Refused:
            assert table.held == before

    for session in campaign.game_sessions.finished():
        award, number = awards_of(session)[sora.pk], session.number
        assert award.paid <= award.destiny == table.awarded[number]
        assert table.total(source="award", first=number, last=number) == award.paid
    assert sum(table.total(first=number, last=number) for number in range(campaign.next_session + 1)) == table.held
    assert (list(faults_of(sora)), table.corrections > 5) == ([], True)
