"""Rolling a fighter, climbing a ladder, training an art, and founding a style."""

import json
from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.errors import Refused
from campaigns.rulebook import Options, core_rulebook
from characters.rules import Purchase, make_sheet, orders, prices, review
from characters.rules.files import fighter_from_json, write_fighter
from characters.rules.orders import Order
from characters.services import advances, fighters
from characters.shop.items import Shop
from tests.characters.factories import SORA, approved, draft, npc
from tests.characters.pages import command, fresh, give, purse, told, url
from tests.characters.printing.test_printing import pages_of, squeezed
from tests.support.queries import assert_queries_bounded
from tests.thrash_site.modules.switching import switch
from thrash_site.modules.dojo.rules import schema
from thrash_site.modules.dojo.rules.commands import RollFighter
from thrash_site.modules.dojo.rules.student import art_for
from thrash_site.modules.dojo.services import student_of

from .students import art, up_to, with_items

OFF = core_rulebook()
ON = OFF.with_modules(["dojo"])
DICE = {"fighting": 81, "agility": 96, "stamina": 96, "strength": 96, "intelligence": 41, "presence": 96, "will": 61}
ADEPT = SORA.replace(techniques={"punch": 6, "focus": 6, "block": 4, "evade": 4, "kick": 4})
CRANE = {"name": "White Crane", "family": "timing"} | {
    f"form-{id}": dan
    for dan, id in enumerate(["balance", "headbutt", "vein", "artery", "hook-kick", "thunder-clap", "stillness"], 1)
}


@pytest.fixture
def campaign(campaign):
    switch(campaign, "dojo")
    return campaign


def page(name, thing, *more):
    args = [thing.campaign_id, thing.pk] if hasattr(thing, "campaign_id") else [thing.pk]
    return reverse(f"dojo:{name}", args=[*args, *more])


def send(client, name, thing, /, *more, **data):
    return client.post(page(name, thing, *more), {"once": uuid4(), **data})


def buy(member, fighter, *items):
    for item in items:
        order = Order(purchase=Purchase(module="dojo", item=item))
        fighter = advances.buy(fighter=fighter, order=order, by=member.user, key=uuid4())
    return fighter


def new_problems(build, rulebook=ON):
    return [each.message for each in review(build, rulebook).problems if each not in review(SORA, rulebook).problems]


@pytest.mark.parametrize(
    ("row", "ranks"),
    [
        ("will", {1: 1, 5: 1, 6: 2, 20: 3, 21: 4, 60: 5, 80: 6, 95: 7, 96: 8}),
        ("agility", {10: 1, 11: 2, 40: 3, 80: 5, 95: 6, 100: 7}),
        ("strength", {5: 1, 25: 2, 26: 3, 75: 3, 95: 4, 96: 5}),
        ("stamina", {10: 2, 11: 3, 80: 4, 81: 5, 100: 6}),
    ],
)
def test_the_rank_is_the_first_column_that_the_roll_does_not_pass(row, ranks):
    assert {die: schema.rows()[row].rank(die) for die in ranks} == ranks


def test_the_d100_gives_each_art_its_share():
    shares = [sum(art_for(die) is each for die in range(1, 101)) for each in schema.arts().values()]

    assert shares == [6, 9, 10, 13, 9, 9, 7, 12, 7, 12, 6]


def test_typed_dice_set_the_ranks_outside_the_budget(campaign, player, player_client):
    sora = draft(player)

    send(player_client, "roll", sora, what="fighter", main="kick", **DICE)

    build = fresh(sora).build
    assert build.attributes == {"agility": 7, "stamina": 6, "strength": 5, "intelligence": 4, "presence": 8, "will": 6}
    assert build.techniques["kick"] == 7
    assert "attribute-points" not in {each.code for each in review(build, ON).problems}
    assert "Typed in, in 1 attempt" in player_client.get(url("sheet", sora)).text
    assert "Will was rolled as 6, not 7." in new_problems(build.replace(attributes={**build.attributes, "will": 7}))
    above = build.replace(techniques={**build.techniques, "punch": 8})
    assert "Punch cannot be above the main technique, Kick 7." in new_problems(above)

    send(player_client, "roll", sora, what="main", main="grapple")
    assert fresh(sora).build.techniques["grapple"] == 7
    assert sum(fresh(sora).build.techniques.values()) == sum(build.techniques.values())
    command(player_client, sora, "module", module="dojo", what="unroll", value="fighter")
    assert "attribute-points" in {each.code for each in review(fresh(sora).build, ON).problems}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("roll", {"what": "fighter", "main": "kick", **DICE}),
        ("roll", {"what": "art", "main": "punch", "art": 64}),
        ("choose", {"what": "unroll", "value": "fighter"}),
    ],
)
def test_an_edit_says_when_it_takes_the_draft_back_from_the_gm(campaign, player, player_client, name, data):
    sora = draft(player)
    not_yet_sent = send(player_client, "roll", sora, what="fighter", main="punch", **DICE)
    assert "took the fighter back" not in told(not_yet_sent)
    fighters.submit(fighter=sora)

    response = send(player_client, name, sora, **data)

    assert not fresh(sora).submitted
    assert "took the fighter back" in told(response)


def test_a_refused_edit_leaves_the_draft_with_the_gm(campaign, player, player_client):
    sora = draft(player)
    fighters.submit(fighter=sora)

    response = send(player_client, "choose", sora, what="sense", value="all")

    assert fresh(sora).submitted
    assert "took the fighter back" not in told(response)


def test_fighting_is_raised_to_six_and_character_points_pay_the_usual_for_attributes():
    points = ON.with_options(Options(modules=("dojo",), character_points=True))
    high, low = (
        RollFighter(main="punch", dice=dice, typed=True).apply(SORA, points)
        for dice in (DICE | {"fighting": 1}, dict.fromkeys(DICE, 1))
    )

    assert low.techniques["punch"] == 6
    assert review(high, points).budgets[0].spent == review(low, points).budgets[0].spent


def test_a_rolled_fighter_grows_like_any_other():
    rolled = RollFighter(main="kick", dice=DICE, typed=True).apply(SORA, ON)
    stronger = orders.quote(Order(purchase=Purchase(attribute="strength")), rolled, ON)

    barred = [item.label for _, items in Shop(stronger.after, ON).aisle("ranks") for item in items if item.why_not]

    assert (stronger.problems, barred) == ((), ["Presence 8 → 9"])


def test_the_apps_dice_count_each_attempt_and_a_double_tap_once(campaign, player, player_client):
    sora, key = draft(player), uuid4()

    for once in (key, key, uuid4()):
        send(player_client, "roll", sora, what="fighter", main="punch", once=once)
    send(player_client, "roll", sora, what="art", main="punch", art=64)
    wrong = send(player_client, "roll", sora, what="fighter", main="punch", will=101, agility=37)

    assert "Rolled by the app, in 2 attempts" in player_client.get(url("sheet", sora)).text
    assert student_of(fresh(sora)).arts["art-iron-will"].rank == 3
    assert 'value="37"' in wrong.text
    assert "less than or equal to 100" in wrong.text
    assert "locked" in send(player_client, "roll", approved(player), what="art", main="punch").text
    switch(campaign, "dojo", rolled_fighters=False)
    assert "switched rolled fighters off" in send(player_client, "roll", sora, what="art", main="punch").text


@pytest.mark.parametrize("style", schema.shipped_styles())
def test_each_ladder_can_be_climbed_to_the_top(style):
    top = with_items(SORA, *up_to(style, 7), *schema.shipped_styles()[style].dans[-1])

    assert new_problems(top) == []
    assert make_sheet(top, ON).modules["dojo"]["belt"].endswith("7th dan")
    assert new_problems(top.replace(advances=top.advances[:1] + top.advances[2:]))


def test_a_ladder_is_paid_through_the_ledger_and_refunded_from_the_top(campaign, gm, player, player_client):
    sora = approved(player)
    give(gm, sora, advances=4)
    with pytest.raises(Refused, match="not on sale"):
        buy(player, sora, "form-iron-fist")
    sora = buy(player, sora, "dan:shotokan:1", "form-iron-fist")
    with pytest.raises(Refused, match="Learn Meditation first"):
        buy(player, sora, "dan:shotokan:2")
    for item in ("form-feint", "form-iron-fist", "dan:shotokan:3"):
        with pytest.raises(Refused, match="not on sale"):
            buy(player, sora, item)

    key = uuid4()
    for item, once in (("form-meditation", key), ("form-meditation", key), ("dan:shotokan:2", uuid4())):
        send(player_client, "learn", sora, item=item, price=1, destiny=0, once=once)

    rows = list(sora.ledger.filter(purchase__isnull=False))
    assert [row.reason for row in rows] == ["Shotokan, 1st dan", "Iron Fist", "Meditation", "Shotokan, 2nd dan"]
    assert purse(sora) == (5, 0)
    for row in rows[:3]:
        with pytest.raises(Refused, match="depends on that"):
            advances.reverse(entry=row, by=gm.user)
    for row in reversed(rows):
        advances.reverse(entry=row, by=gm.user)
    assert (purse(sora), fresh(sora).sheet) == ((5, 4), make_sheet(fresh(sora).build, OFF))


def test_street_fighting_teaches_any_one_kick():
    def quoted(build, item):
        return orders.quote(Order(purchase=Purchase(module="dojo", item=item)), build, ON)

    brawler = with_items(SORA, *up_to("street-fighting", 5))
    assert quoted(brawler, "dan:street-fighting:6").problems[0].message == "Learn Any one kick first."

    brawler = quoted(brawler, "form-scissor-kick").after

    assert not quoted(brawler, "dan:street-fighting:6").problems
    assert new_problems(with_items(brawler, "form-axe-kick"))


def test_an_art_costs_three_and_a_rank_one_and_it_halves_the_award(campaign, gm, player):
    sora = approved(player, ADEPT.replace(techniques={**ADEPT.techniques, "punch": 5}))
    give(gm, sora, advances=9)
    with pytest.raises(Refused, match="Melee at 6"):
        buy(player, sora, "art-chi")
    sora = approved(player, ADEPT)
    give(gm, sora, advances=9)

    sora = buy(player, sora, "art-chi", *["rank:art-chi"] * 5)

    assert (purse(sora), student_of(sora).arts["art-chi"].rank) == ((5, 1), 8)
    assert prices.award(5, "Session 1", sora.build, ON) == (3, "Session 1 (5 before training)")
    assert prices.award(5, "Session 1", sora.build, OFF) == prices.award(5, "Session 1", SORA, ON) == (5, "Session 1")
    with pytest.raises(Refused, match="the most is 8"):
        buy(player, sora, "rank:art-chi")
    with pytest.raises(Refused, match="depends on that"):
        advances.reverse(entry=sora.ledger.get(reason="Chi"), by=gm.user)


def test_missed_days_take_ranks_down_to_one_and_weeks_return_them(campaign, gm_client, player):
    sora = approved(player, with_items(ADEPT, *art("chi", 4)))
    fighters.start_rebuild(fighter=sora)

    def rank(**data):
        send(gm_client, "train", sora, **data)
        return student_of(fresh(sora)).arts["art-chi"].rank

    assert [rank(do="missed", days=days) for days in (1, 0, "x", 30)] == [3, 3, 3, 1]
    assert fresh(sora).draft == fresh(sora).build
    assert [rank(do="week") for _ in range(4)] == [2, 3, 4, 4]
    assert sora.beats.filter(text="Missed 30 days of training: Chi 1 of 4.").exists()


def test_combat_sense_is_chosen_once_and_the_style_at_will(campaign, player, player_client):
    sora = approved(player, with_items(ADEPT, *art("combat-sense"), "dan:boxing:1", "dan:aikido:1"))

    assert "not one of the choices" in told(send(player_client, "choose", sora, what="sense", value="all"))
    for what, value in (("sense", "dodge"), ("sense", "punch"), ("stance", "aikido"), ("stance", "savate")):
        send(player_client, "choose", sora, what=what, value=value)

    facts = fresh(sora).sheet.modules["dojo"]
    assert (facts["sense"], facts["belt"]) == ("dodge", "Aikido 1st dan")


def test_an_npc_trains_for_nothing_and_out_of_sight(campaign, gm_client, player_client):
    gorou = npc(campaign)

    send(gm_client, "learn", gorou, item="dan:wrestling:1", price=1, destiny=0)

    assert "Gorou, 1st dan" in gm_client.get(page("school", campaign)).text
    assert "Gorou" not in player_client.get(page("school", campaign)).text
    assert player_client.get(page("progress", gorou)).status_code == 404


def test_the_gm_founds_a_style_changes_it_and_closes_it(campaign, gm, gm_client, player):
    assert "These have none: 7th" in send(gm_client, "new_style", campaign, **CRANE | {"form-stillness": ""}).text
    assert "called boxing already" in send(gm_client, "new_style", campaign, **CRANE | {"name": "boxing"}).text
    send(gm_client, "new_style", campaign, **CRANE)
    campaign.refresh_from_db()
    sora = approved(player)
    give(gm, sora, advances=4)
    sora = buy(player, sora, "dan:own-white-crane:1", "form-balance", "dan:own-white-crane:2", "form-headbutt")
    assert sora.sheet.moves["form-headbutt"].av.total == make_sheet(SORA, OFF).moves["punch"].av.total + 2

    travelled = fighter_from_json(json.loads(write_fighter(sora.build, sora.rulebook)), OFF)
    assert make_sheet(travelled.build, travelled.rulebook) == sora.sheet

    send(gm_client, "edit_style", campaign, "own-white-crane", **CRANE | {"name": "<b>鶴", "form-fall": 1})
    assert new_problems(sora.build, fresh(sora).rulebook) == ["<b>鶴, 2nd dan needs Fall."]
    assert "<b>鶴" not in gm_client.get(page("progress", sora)).text
    assert "Sora has joined" in told(send(gm_client, "delete_style", campaign, "own-white-crane"))
    for row in reversed(sora.ledger.filter(purchase__isnull=False)):
        advances.reverse(entry=row, by=gm.user)
    send(gm_client, "delete_style", campaign, "own-white-crane")
    assert gm_client.get(page("edit_style", campaign, "own-white-crane")).status_code == 404


def test_a_file_with_nonsense_in_it_is_told_what_is_wrong():
    odd = with_items(SORA, "dan:nowhere:1", "dan:boxing:3", "rank:art-chi", dice={"will": 5})

    assert len(new_problems(odd)) == 4
    assert "The Dojo has no “dan:nowhere:1”." in new_problems(odd)
    assert make_sheet(odd, ON) == make_sheet(SORA, ON)


def test_the_school_page_asks_no_more_for_more_students(campaign, player, gm_client):
    def add_student(number):
        approved(player, with_items(ADEPT, *art("chi"), "dan:boxing:1"))

    assert_queries_bounded(8, lambda: gm_client.get(page("school", campaign)), add=add_student)


def test_paper_and_the_reference_have_it_all(campaign, player, player_client):
    sora = approved(player, with_items(ADEPT, *up_to("shotokan", 3), *art("iron-will")))

    printed = "".join(map(squeezed, pages_of(player_client.get(url("pdf", sora, "a4")).content))).upper()
    rules = reverse("hub:rules", args=[campaign.pk])
    reference = "".join(
        player_client.get(f"{rules}topics/{id}/").text
        for id in ("dojo-styles", "secret-arts", "punch-forms", "kick-forms", "throw-forms", "other-forms")
    )

    assert all(words in printed for words in ("SHOTOKAN", "3RDDAN", "SWEEP", "IRONWILL3", "TRAINING"))
    entries = (*schema.forms().values(), *schema.arts().values(), *schema.shipped_styles().values())
    assert [each.name for each in entries if f"<strong>{each.name}</strong>" not in reference] == []
    assert "Kick forms" in player_client.get(rules, {"q": "scissor kick"}).text


def test_off_hides_it_all_and_on_brings_it_all_back(campaign, gm, gm_client, player, player_client):
    send(gm_client, "new_style", campaign, **CRANE)
    campaign.refresh_from_db()
    sora = approved(player, with_items(ADEPT, "dan:own-white-crane:1", *art("chi"), lapsed={"art-chi": 1}))
    give(gm, sora, advances=9)
    sheet = sora.sheet
    pages = [url("sheet", sora), url("advances", sora), reverse("hub:rules", args=[campaign.pk])]

    def mentions():
        return ["dojo" in player_client.get(each).text for each in pages]

    assert all(mentions())
    switch(campaign, "dojo", on=False)
    bought = advances.buy(fighter=sora, order=Order(purchase=Purchase(trait="spot")), by=player.user, key=uuid4())
    advances.reverse(entry=bought.ledger.last(), by=gm.user)

    assert not any(mentions())
    assert player_client.get(page("progress", sora)).status_code == 404
    assert fresh(sora).sheet == make_sheet(ADEPT, OFF)
    switch(campaign, "dojo")
    assert fresh(sora).sheet == sheet
