"""What a new campaign starts with, what a stored one keeps, and the switches to the book's rules."""

import json
from pathlib import Path
from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.rulebook import NEW_CAMPAIGN, Options
from campaigns.rulebook.pack import Pack
from combat.engine import Rules
from tests.cast import make_user
from tests.characters.factories import approved, npc
from tests.combat.scenes import begun, do
from tests.tabs import Tab
from tests.thrash_site.hub.transfer.luggage import imported
from thrash_site.backups import database

RELEASE = Path(__file__).parent.parent / "releases" / "0.1.0"
SWITCHES = ("uncapped_combos", "one_conversion", "act_after_landing")


def test_a_new_campaign_starts_fights_at_9_super(gm_client, gm):
    gm_client.post(
        reverse("campaigns:create"), {"name": "New", "starting_level": 1, "groove": "classic", "once": uuid4()}
    )
    campaign = Campaign.objects.get(name="New")
    drained = npc(campaign, name="Drained", traits=[{"id": "reduced-super-limit"}])

    fight = begun(npc(campaign), drained)

    assert [fighter.super for fighter in fight.state.fighters.values()] == [9, 5]
    assert "Starting Super" not in gm_client.get(reverse("hub:house_rules", args=[campaign.pk])).text


def assert_plays_as_it_did(campaign):
    assert not set(SWITCHES) & set(campaign.stored_options)
    assert not any(getattr(campaign.options, name) for name in SWITCHES)
    for rules in (Rules.of(campaign.rulebook), campaign.encounters.live().get().state.rules):
        assert (rules.starting_super, rules.act_after_landing) == (5, False)


def test_a_campaign_in_an_old_backup_keeps_its_rules(transactional_db):
    database.restore(RELEASE / "backup.zip", database.check(RELEASE / "backup.zip"))

    assert_plays_as_it_did(Campaign.objects.get())


def test_a_campaign_in_an_old_export_keeps_its_rules(db):
    assert_plays_as_it_did(imported((RELEASE / "campaign.zip").read_bytes(), make_user("Nia")))


@pytest.mark.parametrize(("theirs", "merged"), [(Options(), 7), (NEW_CAMPAIGN, 7), (Options(starting_super=3), 3)])
def test_merging_a_pack_changes_starting_super_only_if_its_gm_chose_one(theirs, merged):
    pack = Pack.from_json(json.loads(Pack(options=theirs).to_json()))

    assert Pack(options=Options(starting_super=7)).merged(pack).options.starting_super == merged


def test_the_reference_names_each_departure_and_follows_its_switch(gm_client, player_client, campaign):
    def page(section, id):
        return player_client.get(reverse("hub:rule", args=[campaign.pk, section, id])).text

    pages = [("topics", "combos"), ("topics", "support-traits"), ("topics", "airborne"), ("maneuvers", "combo")]
    assert all("our departure" in page(*each) for each in pages)
    assert page("topics", "departures").count("<strong>off</strong>") == 3

    Tab(gm_client, "hub:settings", campaign).save(**dict.fromkeys(SWITCHES, "on"))

    assert page("topics", "departures").count("<strong>on</strong>") == 3
    assert page("maneuvers", "combo").count("no limit") == 2


def test_a_fight_under_way_keeps_its_landing_rule_and_the_next_offers_the_button(gm_client, campaign):
    def jumping(*names):
        fight = begun(*(npc(campaign, name=name) for name in names))
        do(fight, fight.state.turn, "use:jump")
        return fight

    under_way = jumping("Ann", "Bo")
    Tab(gm_client, "hub:settings", campaign).save(act_after_landing="on")
    campaign.refresh_from_db()

    assert 'value="land"' not in gm_client.get(under_way.get_absolute_url()).text
    assert 'value="land"' in gm_client.get(jumping("Cy", "Di").get_absolute_url()).text


def test_the_gm_is_warned_whom_one_conversion_makes_illegal(gm_client, player, campaign):
    approved(
        player, maneuvers=[], traits=[{"id": id, "ranks": 3} for id in ("spot", "lore", "cooking", "driving", "sports")]
    )

    response = Tab(gm_client, "hub:settings", campaign).save(one_conversion="on")

    assert "3 support traits too many: 15 of 12." in response.text
