import re

import pytest
from playwright.sync_api import expect

from campaigns.rulebook import ATTRIBUTES, core_rulebook
from characters.rules import Build
from characters.rules.ready import quick_start, quick_starts
from combat import engine
from combat.engine import bots
from combat.screen.coach import coach
from combat.sparring import lessons, services
from combat.sparring.partners import double_of_build
from combat.sparring.services import HOST, PracticeMatch
from tests.characters.factories import draft
from tests.combat.playing import fight_to_the_end, health_of, log_of, pad, tap
from tests.support.screens import assert_accessible, wait_until_live

BOOK = core_rulebook()


def obey(tip, choices):
    """A learner who taps the first button that the coach points at."""
    legal = [choice for choice in choices if choice.legal]
    closers = [choice for choice in legal if choice.action.do in ("end-turn", "take", "pass")]
    pointed = closers if tip.points_at == "closer" else [choice for choice in legal if choice.group == tip.points_at]
    return (pointed or closers or legal)[0].action


@pytest.mark.parametrize("start", quick_starts(BOOK), ids=lambda start: start.id)
def test_doing_what_the_coach_says_teaches_all_four_lessons(start):
    rules = engine.Rules.of(BOOK)
    learner, teacher = lessons.classroom(double_of_build(quick_start(start.id, BOOK, 1), BOOK), rules)
    for seed in "abc":
        state, events = engine.start(engine.Setup(seed, rules, (learner.entrant, teacher.entrant)))
        me = learner.entrant.key
        while not (advice := coach(state, me, choices := engine.choices(state, me), events)).passed:
            assert not state.over, advice
            assert state.round <= 7, advice
            key = engine.prompts(state)[0].fighter
            action = obey(advice.tip, choices) if key == me else bots.decide(state, key, teacher.seat.bot, seed)
            state, more = engine.apply(state, action)
            events += more


def test_a_draft_with_no_super_is_lent_a_fighter_for_the_lesson(player):
    sketch = draft(player, Build(name="Sketch", attributes=dict.fromkeys(ATTRIBUTES, 1)))

    fight = services.start(member=player, match=PracticeMatch(sketch.pk, guided=True))

    assert fight.billing == "Haru Tomoda vs Master Ume"
    assert fight.state.fighters[HOST].super == fight.state.sheet(HOST).super_limit.total


def test_a_player_takes_the_lesson_from_home_then_spars_from_the_sheet_to_a_knock_out(screens, sora, player):
    phone = screens.phone(player.user)
    phone.goto(player.campaign.get_absolute_url())
    phone.get_by_role("button", name="First lesson").click()
    coach = phone.locator("#coach")
    expect(coach).to_contain_text("Roll to see who goes first")
    wait_until_live(phone)
    tap(phone, "initiative")
    expect(coach).to_contain_text(re.compile("Tap an attack|Incoming"))
    assert_accessible(phone)

    phone.locator("#practice summary").click()
    phone.get_by_role("button", name="Quit").click()
    expect(phone.get_by_role("heading", name="Sparring")).to_be_visible()
    assert_accessible(phone)

    phone.goto(sora.get_absolute_url())
    phone.get_by_role("button", name="Spar").click()
    expect(pad(phone)).to_be_visible()
    wait_until_live(phone)
    fight_to_the_end(phone)

    expect(phone.locator("#finale")).to_contain_text("K.O.")
    expect(log_of(phone)).to_contain_text("is out.")
    sora.refresh_from_db()
    assert (sora.health_lost, sora.ki_spent) == (0, 0)
    phone.get_by_role("button", name="Rematch").click()
    expect(phone.locator("#versus")).to_be_visible()
    expect(health_of(phone, HOST)).to_have_text("36/ of 36")
