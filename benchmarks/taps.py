"""Counts the taps of two players in a duel, each on their own fight page.

A bot makes each decision, and the player then finds the controls for it in the page's HTML. `driver.py` runs this file
on other checkouts too, so it uses only what has been there since 0.1.0, and a control that a page lacks goes untapped.
"""

import statistics
from collections.abc import AsyncIterator
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from http import HTTPStatus
from urllib.parse import urlencode

from django.urls import reverse

from benchmarks.report import Figure
from benchmarks.rig import Rig
from benchmarks.screens import Screen
from benchmarks.tables import new_campaign
from campaigns import rulebook
from combat import engine, services
from combat.engine import bots
from combat.models import Encounter

TARGET = 30
DUELS = 20  # each quick start against the next, and against the third after it
TYPING = 2  # taps for a number: its box, and a digit


@dataclass(frozen=True)
class Habits:
    name: str
    orders: str  # their answer to the offer of standing orders
    spends_destiny: bool = False  # and so never silences a question
    target: int | None = None


HABITS = (
    Habits("always defending by order", "always-defend", target=TARGET),
    Habits("choosing every counter", "defend-or-ask", target=TARGET),
    Habits("choosing everything, and spending Destiny", "no-orders", spends_destiny=True),
)


@dataclass
class Form:
    address: str
    fields: list[tuple[str, str]] = field(default_factory=list)  # what it sends untouched
    controls: dict[tuple[str, str], dict[str, str]] = field(default_factory=dict)  # by name and value


class Page(HTMLParser):
    def __init__(self, html: bytes) -> None:
        super().__init__()
        self.forms: list[Form] = []
        self._in_form = False
        self.feed(html.decode())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        found = {name: value or "" for name, value in attrs}
        if tag == "form":
            self.forms.append(Form(found.get("hx-post", "")))
            self._in_form = True
        elif self._in_form and tag in ("input", "button") and "name" in found and "disabled" not in found:
            kind, form = found.get("type"), self.forms[-1]
            control = found["name"], found.get("value", "on" if kind == "checkbox" else "")
            form.controls[control] = found
            if tag == "input" and (kind not in ("radio", "checkbox") or "checked" in found):
                form.fields.append(control)

    def handle_endtag(self, tag: str) -> None:
        self._in_form = self._in_form and tag != "form"

    def form_with(self, name: str, value: str) -> Form | None:
        return next((form for form in self.forms if (name, value) in form.controls), None)


@dataclass
class Player:
    screen: Screen
    habits: Habits
    taps: int = 0

    async def answer(self, fight: Encounter, key: str, seed: str) -> None:
        """Look at the page, and take up its offer or answer its question."""
        page = Page(await self.screen.get(fight.get_absolute_url()))
        if offer := page.form_with("change", self.habits.orders):
            return await self._send(offer, ("change", self.habits.orders))
        state = fight.state
        action = _decision(state if self.habits.spends_destiny else engine.with_destiny(state, {key: 0}), key, seed)
        if action.do == "pass" and not self.habits.spends_destiny and (strip := page.form_with("change", "silence")):
            return await self._send(strip, ("change", "silence"))

        usual = engine.preview(state, replace(action, on=None, add=(), amount=None, dig=0))
        pad = page.form_with("choice", usual.id)
        if pad is None:
            raise RuntimeError(f"The page has no button for {usual.label}.")
        changes = _changes(action, usual)
        if not changes and "data-open" not in pad.controls["choice", usual.id]:
            return await self._send(pad, ("choice", usual.id))
        drawer = reverse("combat:choice", args=[fight.campaign_id, fight.pk, key])
        self.taps += 1  # the three dots
        (form,) = Page(await self.screen.get(f"{drawer}?{urlencode([*pad.fields, ('choice', usual.id)])}")).forms
        return await self._fill_in(form, changes)

    async def _fill_in(self, drawer: Form, changes: list[tuple[str, str]]) -> None:
        """An add-on's own button stands for its box and the drawer's button."""
        last = [("also", changes.pop()[1])] if changes and ("also", changes[-1][1]) in drawer.controls else []
        for name, value in changes:
            is_number = name in ("amount", "dig")
            if not is_number and (name, value) not in drawer.controls:
                raise RuntimeError(f"The drawer has no box for {value}.")
            self.taps += TYPING if is_number else 1
            drawer.fields = [*(each for each in drawer.fields if name == "add" or each[0] != name), (name, value)]
        await self._send(drawer, *last)

    async def _send(self, form: Form, *button: tuple[str, str]) -> None:
        self.taps += 1
        headers = {"HX-Request": "true"}
        async with self.screen.http.post(form.address, data=[*form.fields, *button], headers=headers) as response:
            if response.status != HTTPStatus.NO_CONTENT:
                raise RuntimeError(f"A tap was refused: {response.headers.get('HX-Trigger', response.status)}")


def _decision(state: engine.State, key: str, seed: str) -> engine.Action:
    """The bot's slips go by the position and not by the count of steps, so that every checkout plays the same duel."""
    position = [(each.health, each.ap) for each in state.fighters.values()]
    return bots.decide(state, key, seed=f"{seed} {state.round} {position}")


def _changes(action: engine.Action, usual: engine.Choice) -> list[tuple[str, str]]:
    """The drawer's fields that the action needs changed, with its add-ons last."""
    changes = [("on", action.on)] if action.on and action.on != usual.target else []
    if usual.amount and action.amount not in (None, usual.amount.default):
        changes.append(("amount", str(action.amount)))
    if action.dig:
        changes.append(("dig", str(action.dig)))
    return changes + [("add", id) for id in action.add]


def _begin(number: int) -> Encounter:
    """In a campaign as a GM would make it today, whose new fighters have 5 Destiny each."""
    gap = 1 if number < DUELS // 2 else 3
    campaign, gm, cast = new_campaign(gap + 1, first_start=number)
    campaign.options = getattr(rulebook, "NEW_CAMPAIGN", rulebook.Options(starting_super=9))
    campaign.save()
    pick = getattr(services, "FighterPick", None) or vars(services)["Pick"]
    plan = services.prepare(campaign=campaign, picks=[pick(cast[0], side=1), pick(cast[-1], side=2)])
    fight = services.begin(encounter=plan, by=gm, seed=f"duel {number}")
    assert [fighter.destiny for fighter in fight.state.fighters.values()] == [5, 5]
    return fight


async def duel(url: str, number: int, habits: Habits) -> int:
    fight = _begin(number)
    owners = {seat.key: seat.fighter.owner for seat in fight.seats.all() if seat.fighter and seat.fighter.owner}
    first, second = owners.values()
    async with Screen(url, first) as one, Screen(url, second) as other:
        players = dict(zip(owners, (Player(one, habits), Player(other, habits)), strict=True))
        while fight.is_live:
            key = engine.prompts(fight.state)[0].fighter
            await players[key].answer(fight, key, f"duel {number}")
            fight = Encounter.objects.defer("stored_setup").get(pk=fight.pk)
    return sum(player.taps for player in players.values())


async def duels(rig: Rig) -> AsyncIterator[Figure]:
    for habits in HABITS:
        counts = [await duel(rig.url, number, habits) for number in range(DUELS)]
        yield Figure(f"A duel, {habits.name}: mean", statistics.mean(counts), "taps", habits.target)
        yield Figure("… median", statistics.median(counts), "taps")
        yield Figure("… worst", max(counts), "taps")
