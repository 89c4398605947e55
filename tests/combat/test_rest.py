from uuid import uuid4

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.services import change_settings
from characters.services.vitals import set_vitals
from combat import services
from tests.characters.pages import fresh
from tests.combat.scenes import begun, set_value
from tests.support.screens import assert_accessible

MINUTES, HOURS, DAYS = 1, 60, 1440


def rest(client, fighter, length, unit, key=None):
    data = {"once": key or uuid4(), "length": length, "unit": unit, "fighters": [fighter.pk]}
    return client.post(reverse("combat:rest", args=[fighter.campaign_id]), data)


def test_an_hour_gives_stamina_and_all_ki_and_counts_once(gm_client, sora, gorou):
    key = uuid4()
    for fighter in (sora, gorou):
        set_vitals(fighter=fighter, health=10, ki=3)

    for _ in range(2):
        rest(gm_client, sora, 1, HOURS, key)

    assert [(each.health, each.ki) for each in map(fresh, (sora, gorou))] == [(14, 24), (10, 3)]


def test_reserve_health_flows_in_minutes_and_mends_last(campaign, gm_client, sora):
    change_settings(campaign=campaign, options={"reserve_health": 1})
    set_vitals(fighter=sora, health=6, ki=3)

    rest(gm_client, sora, 3, MINUTES)
    assert (fresh(sora).health, fresh(sora).reserve, fresh(sora).ki) == (21, 21, 3)

    rest(gm_client, sora, 1, DAYS)
    assert (fresh(sora).health, fresh(sora).reserve) == (36, 18)  # 15 more drawn, then 4 + 8 healed


def test_nobody_rests_in_the_middle_of_a_fight(gm_client, sora, gorou):
    set_vitals(fighter=sora, health=10, ki=3)
    begun(sora, gorou)

    rest(gm_client, sora, 9, DAYS)

    assert fresh(sora).health == 10


def test_super_carries_over_only_where_the_campaign_says_so(campaign, sora, gorou):
    def start_and_leave(amount):
        fight = begun(sora, gorou)
        started_with = fight.state.fighters["sora"].super
        set_value(fight, "sora", "super", amount)
        services.end(encounter=fight, by=None)
        return started_with

    assert [start_and_leave(9), start_and_leave(8)] == [5, 5]
    change_settings(campaign=campaign, options={"carry_super": True})
    assert [start_and_leave(0), start_and_leave(1)] == [8, 0]


def test_the_gm_sees_what_a_rest_would_do_before_it_does(campaign, screens, gm, sora):
    set_vitals(fighter=sora, health=10, ki=3)
    laptop = screens.laptop(gm.user)
    laptop.goto(reverse("combat:fights", args=[campaign.pk]))
    laptop.get_by_role("link", name="Let them rest").click()
    laptop.wait_for_url("**/rest/")

    laptop.get_by_label("In", exact=True).select_option("days")
    expect(laptop.locator("#resting")).to_contain_text("Health 10 → 22")
    assert fresh(sora).health == 10
    assert_accessible(laptop)

    laptop.get_by_role("button", name="Rest", exact=True).click()
    expect(laptop.get_by_text("They have rested.")).to_be_visible()
    assert fresh(sora).health == 22
