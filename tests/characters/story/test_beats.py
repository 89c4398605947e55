"""Sora has Pride, a Dangerous Rival and 5 Destiny."""

from uuid import uuid4

import pytest

from campaigns.errors import Refused
from characters.models import Beat
from characters.services import advances, ledger
from characters.story import selectors
from characters.story.services import beats
from tests.cast import at_once
from tests.characters.factories import approved
from tests.characters.pages import give, purse
from tests.characters.story.scenes import (
    ask,
    claim,
    complicate,
    offer,
    rival,
    set_numbers,
    set_options,
    skip_to_session,
)


@pytest.fixture
def sora(player):
    return approved(player)


def test_an_offered_compel_pays_its_die_once(gm, player, other_player, sora):
    beat = offer(gm, sora)
    assert [each.text for each in selectors.waiting_for(player)] == ["The GM offers Sora a compel for Pride."]
    assert selectors.waiting_for(gm) == selectors.waiting_for(other_player) == []

    for _ in range(2):
        beats.accept_compel(beat=beat, by=player.user, die=4)

    entry = sora.ledger.last()
    assert (entry.number, entry.source, entry.destiny_after) == (2, "compel", 9)
    assert entry.reason == "Compel: Pride. A stranger mocks your school."
    assert selectors.waiting_for(player) == []


def test_refusing_costs_nothing_and_is_final(gm, player, sora):
    beat = beats.turn_down(beat=offer(gm, sora), by=player.user)

    with pytest.raises(Refused, match="it was refused"):
        beats.accept_compel(beat=beat, by=player.user)
    assert purse(sora) == (5, 0)


def test_a_claim_pays_the_typed_die_once_the_gm_agrees(gm, sora):
    with pytest.raises(Refused, match="1d6 shows 1 to 6"):
        claim(sora, die=7)
    beat = claim(sora, die=6)
    assert (purse(sora), len(selectors.waiting_for(gm))) == ((5, 0), 1)

    beats.accept_compel(beat=beat, by=gm.user)

    assert purse(sora) == (11, 0)


def test_the_apps_die_can_show_one_and_six(gm, sora, monkeypatch):
    paid = []
    for pick in (min, max):
        monkeypatch.setattr("characters.services.dice.randbelow", lambda sides, pick=pick: pick(range(sides)))
        paid.append(beats.accept_compel(beat=offer(gm, sora), by=gm.user).destiny)

    assert paid == [1, 6]


def test_a_hook_takes_four_destiny_a_session_and_a_refund_makes_room(gm, campaign, sora):
    give(gm, sora, destiny=20)
    strong = ask(rival(sora), "aid-strong-lead")
    with pytest.raises(Refused, match="room for 1 more"):
        ask(rival(sora), "aid-lead")

    beats.turn_down(beat=strong, by=gm.user)
    assert purse(sora) == (25, 0)
    beats.answer_aid(beat=ask(rival(sora), "aid-revelation"), answer="She is your mother.")
    with pytest.raises(Refused, match="room for 0 more"):
        ask(rival(sora), "aid-hint")

    skip_to_session(campaign, 2)
    ask(rival(sora), "aid-revelation")
    assert purse(sora) == (17, 0)


def test_aid_that_cannot_be_paid_for_leaves_no_trace(gm, sora):
    give(gm, sora, destiny=-4)

    with pytest.raises(Refused, match="takes 2 Destiny, and Sora has 1"):
        ask(rival(sora))
    assert not sora.beats.exists()


@pytest.mark.django_db(transaction=True)
def test_two_tabs_cannot_pass_the_limit_together(gm, sora):
    give(gm, sora, destiny=20)

    answers = at_once(lambda hook: ask(hook, "aid-strong-lead"), [rival(sora), rival(sora)])

    assert sorted(type(each).__name__ for each in answers) == ["Beat", "Refused"]
    assert purse(sora) == (22, 0)


def test_a_double_tap_starts_one_beat(gm, sora):
    key = uuid4()
    for _ in range(2):
        beats.complicate(fighter=sora, hook=rival(sora), text="Her again.", weight=3, by=gm.user, key=key)

    assert (sora.beats.count(), purse(sora)) == (1, (8, 0))


def test_a_reversal_on_the_ledger_takes_the_beat_with_it(gm, campaign, sora):
    compel = beats.accept_compel(beat=offer(gm, sora), by=gm.user, die=3)
    trouble, aid = complicate(gm, sora, rival(sora)), ask(rival(sora), "aid-revelation")
    assert [beat.destiny for beat in selectors.session_beats(campaign, 1)] == [3, 2, -4]

    advances.reverse(entry=aid.entry, by=gm.user)
    advances.reverse(entry=compel.entry, by=gm.user)

    assert list(selectors.session_beats(campaign, 1)) == [trouble]
    assert selectors.waiting_for(gm) == []
    with pytest.raises(Refused, match="reversed"):
        beats.turn_down(beat=aid, by=gm.user)
    ask(rival(sora), "aid-revelation")
    assert purse(sora) == (3, 0)


def test_a_plan_is_the_gms_alone_until_it_is_played(gm, player, campaign, sora):
    plans = [offer(gm, sora, planned=True), complicate(gm, sora, rival(sora), planned=True)]
    assert (Beat.objects.seen_by(player).count(), purse(sora)) == (0, (5, 0))

    skip_to_session(campaign, 3)
    played = [beats.play_plan(beat=plan, by=gm.user) for plan in plans * 2]

    assert [(beat.state, beat.session) for beat in played[:2]] == [("offered", 3), ("done", 3)]
    assert (Beat.objects.seen_by(player).count(), purse(sora)) == (2, (7, 0))


def test_house_rules_change_the_payouts(gm, campaign, sora):
    with pytest.raises(Refused, match="pays 1 to 4"):
        complicate(gm, sora, None, weight=6)
    set_numbers(campaign, compel_dice=2, complication_most=6, aid_limit=7, aid_revelation=7)

    beats.accept_compel(beat=offer(gm, sora), by=gm.user, die=12)
    complicate(gm, sora, None, weight=6)
    ask(rival(sora), "aid-revelation")

    assert purse(sora) == (5 + 12 + 6 - 7, 0)


def test_the_cap_trims_earnings_and_a_gift_passes_it_only_if_the_gm_says_so(gm, campaign, sora):
    set_options(campaign, destiny_cap=6)
    aid = ask(rival(sora))
    trimmed, lost = (complicate(gm, sora, rival(sora), weight=4, text="x" * 500) for _ in range(2))
    beats.turn_down(beat=aid, by=gm.user)

    assert (trimmed.destiny, lost.destiny, purse(sora)) == (3, 0, (6, 0))
    assert trimmed.entry.reason.endswith("x… (1 lost to the cap of 6)")
    with pytest.raises(Refused, match="room for 0"):
        give(gm, sora, destiny=1)
    ledger.adjust(fighter=sora, destiny=1, reason="Just this once", by=gm.user, key=uuid4(), past_cap=True)
    assert purse(sora) == (7, 0)


def test_pure_combat_has_no_destiny(gm, player, campaign):
    set_options(campaign, pure_combat=True)
    sora = approved(player)

    for attempt in (lambda: offer(gm, sora), lambda: give(gm, sora, destiny=1)):
        with pytest.raises(Refused, match="no Destiny"):
            attempt()
    assert purse(sora) == (0, 0)
