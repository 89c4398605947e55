"""Sora: Agility 6, Intelligence 2, Spot +3, Poverty, 5 Destiny. Gorou: Agility 3, Strength 7."""

from uuid import uuid4

import pytest
from django.urls import reverse

from characters.models import Check, Roll
from characters.rules import checks
from characters.services import advances
from characters.services.vitals import set_vitals
from characters.story.selectors import waiting_for
from tests.characters.factories import GOROU, approved, npc
from tests.characters.pages import give, purse, told
from tests.characters.story.scenes import skip_to_session
from tests.support.queries import assert_queries_bounded

HTMX = {"HX-Request": "true"}


@pytest.fixture
def sora(player):
    return approved(player)


@pytest.fixture
def gorou(other_player):
    return approved(other_player, GOROU)


@pytest.fixture
def send(campaign):
    def send(client, name, *args, **data):
        url = reverse(f"characters:{name}", args=[campaign.pk, *args])
        return client.post(url, {"once": uuid4(), "kind": "target", "attribute": "agility", **data}, headers=HTMX)

    return send


@pytest.fixture
def latest(campaign):
    def latest(client):
        return client.get(reverse("characters:checks", args=[campaign.pk])).context["cards"][0]

    return latest


def results(card):
    return [(line.name, line.total, line.verdict.word, line.verdict.detail) for line in card.lines]


def test_a_check_shows_its_sum_and_an_equal_total_succeeds(send, latest, player_client, spectator_client, sora):
    roll = {"who": sora.pk, "attribute": "intelligence", "traits": ["spot:0", "poverty:0"], "shift": 1, "die": 8}
    key = uuid4()
    for _ in range(2):
        send(player_client, "new_check", target=12, once=key, **roll)

    card = latest(spectator_client)
    assert card.lines[0].working == "Intelligence 2 + Spot 3 − Poverty 2 + modifier 1"
    assert (results(card), Check.objects.count()) == ([("Sora", 12, "Success", "0 SP")], 1)


def test_acute_senses_count_once_and_double_for_one_sense(player):
    owl = approved(player, traits=[{"id": "acute-senses"}, {"id": "air-block"}, {"id": "stealth", "ranks": 2}])

    def av(*keys):
        return checks.action_value(owl.sheet, owl.rulebook, "intelligence", keys).total

    assert [av("acute-senses:0"), av("acute-senses:0", "acute-senses:0:narrow"), av("stealth:0")] == [4, 6, 8]
    assert "Air Block" not in [each.name for each in checks.trait_modifiers(owl.sheet, owl.rulebook)]


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"die": 11}, "less than or equal to 10"),
        ({"shift": 4}, "less than or equal to 3"),
        ({"dig": 6}, "less than or equal to 5"),
        ({"traits": ["stealth:0"]}, "Select a valid choice"),
        ({"who": "anyone"}, "They cannot roll"),
        ({"kind": "extended", "target": 9}, "how many Success Points"),
        ({"kind": "cooperative"}, "needs a Target Number"),
    ],
)
def test_a_roll_that_makes_no_sense_is_refused_and_keeps_what_was_typed(send, player_client, sora, typed, error):
    page = send(player_client, "new_check", **{"who": sora.pk, "purpose": "Climb the gate"} | typed).text

    assert error in page
    assert "Climb the gate" in page
    assert not Check.objects.exists()


def test_digging_deep_goes_through_the_ledger_once_and_a_reversal_undoes_it(send, latest, gm, player_client, sora):
    send(player_client, "new_check", who=sora.pk, purpose="Leap the gap", target=15, die=2, dig=1)
    line = latest(player_client).lines[0]
    assert (line.total, line.dig_to_turn) == (10, 3)

    for _ in range(2):
        send(player_client, "dig_deep", line.id, destiny=3, seen=line.dug)
    assert (results(latest(player_client)), purse(sora)) == ([("Sora", 16, "Success", "1 SP")], (1, 0))
    assert sora.ledger.last().reason == "Digging deep: Leap the gap"

    advances.reverse(entry=sora.ledger.last(), by=gm.user)
    assert results(latest(player_client)) == [("Sora", 10, "Failure", "short by 5")]


def test_the_gm_strikes_out_a_mistake_and_the_destiny_goes_back(send, gm_client, player_client, sora):
    send(player_client, "new_check", who=sora.pk, dig=2)

    send(gm_client, "strike_out_check", Check.objects.get().pk)

    assert (Check.objects.count(), [entry.destiny for entry in sora.ledger.all()]) == (0, [5, -2, 2])


def test_a_secret_roll_joins_the_log_when_revealed(send, latest, gm_client, player_client, sora):
    send(gm_client, "new_check", who="anyone", av=7, die=3, secret="on")
    send(player_client, "new_check", who=sora.pk)

    send(gm_client, "reveal_check", Check.objects.get(secret=True).pk)

    assert results(latest(player_client)) == [("The GM's side", 10, "", "")]


def test_digging_stops_at_twelve_or_the_rolls_own_total_and_with_the_session(send, gm, campaign, player_client, sora):
    give(gm, sora, destiny=30)
    for die, most in ((1, 6), (10, 8)):
        send(player_client, "new_check", who=sora.pk, die=die)
        assert f"at most {most} more" in told(
            send(player_client, "dig_deep", Roll.objects.last().pk, destiny=9, seen=0)
        )

    skip_to_session(campaign, 2)
    assert "too late" in told(send(player_client, "dig_deep", Roll.objects.last().pk, destiny=1, seen=0))
    assert purse(sora) == (35, 0)


def test_an_opposed_check_waits_for_the_other_side(
    send, latest, other_player, player_client, other_player_client, sora, gorou
):
    send(player_client, "new_check", who=sora.pk, kind="opposed", rival=gorou.pk, purpose="Slip past", die=4)
    assert [each.text for each in waiting_for(other_player)] == ["Gorou is called on to roll: Slip past"]
    check = Check.objects.get()

    send(other_player_client, "join_check", check.pk, who=gorou.pk, die=7)
    assert [word for _, _, word, _ in results(latest(player_client))] == ["Tie", "Tie"]
    send(other_player_client, "dig_deep", Roll.objects.last().pk, destiny=1, seen=0)

    assert results(latest(player_client)) == [("Sora", 10, "Loses", ""), ("Gorou", 12, "Wins", "2 SP")]
    assert waiting_for(other_player) == []
    assert "That check is over" in send(player_client, "join_check", check.pk, who=sora.pk).text


def test_together_the_best_av_leads_and_gains_half_of_a_helpers_points(
    send, latest, player_client, other_player_client, sora, gorou
):
    send(other_player_client, "new_check", who=gorou.pk, kind="cooperative", target=9, die=9)
    check = Check.objects.get()
    send(player_client, "join_check", check.pk, who=sora.pk, die=2)

    card = latest(player_client)
    assert results(card) == [("Gorou", 12, "Helps", "+1"), ("Sora", 8, "Leads", "")]
    assert (card.verdict.word, card.verdict.detail) == ("Success", "9 together, 0 SP")
    assert "already rolled" in send(player_client, "join_check", check.pk, who=sora.pk).text


def test_a_long_job_adds_up_across_sessions_and_stops_at_its_goal(send, latest, campaign, player_client, sora):
    send(player_client, "new_check", who=sora.pk, kind="extended", target=12, goal=7, die=10)
    check = Check.objects.get()
    send(player_client, "join_check", check.pk, who=sora.pk, die=1)
    assert latest(player_client).verdict.detail == "4 of 7 SP"

    skip_to_session(campaign, 2)
    for _ in range(2):
        send(player_client, "join_check", check.pk, who=sora.pk, die=9)

    assert (latest(player_client).verdict.word, check.rolls.count()) == ("Done", 3)


def test_the_gm_calls_for_a_check_and_rolls_for_a_player_with_no_phone(
    send, latest, gm_client, player_client, other_player_client, sora, gorou
):
    send(gm_client, "call_check", called=[sora.pk], target=12, attribute="will")
    check = Check.objects.get()
    assert latest(player_client).rollers == [sora]
    assert "not part of that check" in send(other_player_client, "join_check", check.pk, who=gorou.pk).text

    send(gm_client, "join_check", check.pk, who=sora.pk, attribute="will", die=9)

    assert results(latest(player_client)) == [("Sora", 13, "Success", "1 SP")]
    assert not latest(player_client).awaited


def test_passing_days_are_counted_and_told_without_the_npcs(campaign, gm_client, player_client, sora):
    boss = npc(campaign, name="The Drowned King")
    for fighter in (sora, boss):
        set_vitals(fighter=fighter, health=10, ki=3)

    for fighters in ([sora.pk, boss.pk], []):
        rest = {"once": uuid4(), "length": 2, "unit": 1440, "fighters": fighters}
        gm_client.post(reverse("combat:rest", args=[campaign.pk]), rest)

    page = player_client.get(reverse("characters:checks", args=[campaign.pk])).text
    assert "Day 5" in page
    assert "Sora: Health 10 → 30, Ki 3 → 24" in page
    assert "Drowned" not in page


def test_the_log_takes_the_same_queries_for_any_number(send, latest, gm_client, sora):
    assert_queries_bounded(
        13, lambda: latest(gm_client), add=lambda _: send(gm_client, "new_check", who=sora.pk, dig=1)
    )


@pytest.mark.parametrize("kind", ["extended", "cooperative"])
def test_a_further_roll_starts_on_the_attribute_of_the_first(
    campaign, send, player_client, gm_client, sora, gorou, kind
):
    send(player_client, "new_check", who=sora.pk, kind=kind, attribute="intelligence", target=12, goal=20, die=5)

    page = gm_client.get(
        reverse("characters:join_check", args=[campaign.pk, Check.objects.get().pk]), {"who": gorou.pk}
    )

    assert page.context["form"]["attribute"].value() == "intelligence"


def test_a_roll_keeps_its_fighter_after_they_retire(send, latest, player_client, sora):
    send(player_client, "new_check", who=sora.pk, target=12, die=8)
    sora.retired = sora.approved
    sora.save(update_fields=["retired"])

    assert latest(player_client).lines[0].fighter == sora
