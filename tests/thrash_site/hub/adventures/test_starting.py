"""Frames and the ready adventure, as they come into a campaign."""

from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from combat import services as combat
from combat.engine.bots import DEFAULT_BOT
from combat.lab.forms import EncounterForm
from combat.services.npc_seats import NpcPick
from tests.characters.factories import approved
from tests.combat.roster.desk import on_roster
from tests.thrash_site.hub.scenes.prep import HTMX, planned, sheet, url
from tests.thrash_site.hub.transfer.luggage import exported, imported
from thrash_site.hub.adventures.content import adventure, frames
from thrash_site.hub.adventures.services import start_adventure


def create_twice(client, story):
    form = {"name": "New", "starting_level": 1, "groove": "classic", "story": story, "once": uuid4()}
    for _ in range(2):
        assert client.post(reverse("campaigns:create"), form).status_code == 302
    return Campaign.objects.get(name="New")


@pytest.mark.parametrize("id", frames())
def test_a_frame_gives_the_gm_prompts_and_a_faction(gm_client, id):
    campaign, frame = create_twice(gm_client, id), frames()[id]

    prompts, faction = campaign.notes.get(kind="other", secret=True), campaign.notes.get(kind="faction", secret=True)
    page = gm_client.get(prompts.get_absolute_url()).text
    assert page.count('type="checkbox"') >= len(frame.prompts)
    assert faction.get_absolute_url() in page
    assert frame.faction.goals[0] in gm_client.get(faction.get_absolute_url()).text.replace("&#x27;", "'")


def test_a_new_campaign_starts_with_the_adventure_once_and_so_does_its_copy(gm_client, gm):
    campaign = create_twice(gm_client, "adventure")

    assert [len(sheet(campaign, number)) for number in (1, 2, 3, 4)] == [5, 4, 4, 0]
    copy = imported(exported(campaign), gm.user)
    assert "already" in gm_client.post(url("start_adventure", copy), headers=HTMX)["HX-Trigger"]
    assert copy.scenes.count() == 13
    assert [seat.least_party for seat in copy.encounters.get(name="Repossession").seats.all()].count(5) == 1


def test_started_later_it_follows_the_gms_own_prep_and_spoils_nothing(campaign, gm_client, player_client):
    planned(campaign, "Mine")

    answer = gm_client.post(url("start_adventure", campaign))

    assert answer.url == url("run_sheet", campaign, 2)
    assert (sheet(campaign, 1), sheet(campaign, 2)[0]) == (["Mine"], "Come Hungry")
    fight_scene = gm_client.get(campaign.scenes.get(title="Final Notice").get_absolute_url()).text
    assert "Heroes win" in fight_scene
    assert "[[" not in fight_scene
    assert "is ready to begin" not in gm_client.get(campaign.get_absolute_url()).text
    market = campaign.notes.get(secret=False).get_absolute_url()
    pages = [market, url("journal", campaign), url("sessions", campaign), reverse("combat:fights", args=[campaign.pk])]
    seen = "".join(player_client.get(page).text for page in pages)
    assert "Six lanes" in seen
    assert [word for word in ("Halcyon", "Understudy", "The Host", "Tally") if word in seen] == []


def test_a_hook_is_handed_out_once_and_points_at_the_villains(campaign, gm, gm_client, player):
    start_adventure(member=gm)
    fighter, ready = approved(player), adventure().hooks[1]

    for _ in range(2):
        gm_client.post(url("hand_out_hook", campaign), {"hook": 1, "fighter": fighter.pk})

    hook = fighter.hooks.get(premise=ready.premise)
    assert (hook.gm_notes, hook.secret) == (ready.gm_notes, False)
    assert (hook.subjects.get().title, hook.roster_npcs.get().name) == ("Halcyon Leisure", "Juno Sparks")
    assert f"Given to {fighter}" in gm_client.get(url("adventure", campaign)).text


@pytest.mark.parametrize(("party", "foes"), [(1, 1), (2, 2), (3, 3)])
def test_a_fight_fits_the_party_even_after_an_edit(campaign, player, party, foes):
    thug = on_roster(campaign)
    plan = combat.prepare(campaign=campaign, picks=[], npcs=[NpcPick(thug, 2, least_party=n) for n in (0, 2, 3)])
    combat.prepare(campaign=campaign, picks=[], npcs=[NpcPick(thug, 2, count=3)], name="Renamed", replacing=plan)

    combat.add_side(encounter=plan, fighters=[approved(player) for _ in range(party)])

    assert (plan.seats.filter(side=1).count(), plan.seats.filter(side=2).count()) == (party, foes)


def test_the_lab_and_the_fights_page_fit_a_fight_to_the_party_too(campaign, gm, gm_client, player):
    start_adventure(member=gm)
    fight = campaign.encounters.get(name="Repossession")
    begin = reverse("combat:begin", args=[campaign.pk, fight.pk])
    assert "no player who is present" in gm_client.post(begin, headers=HTMX)["HX-Trigger"]
    approved(player)
    lab = EncounterForm({"try-encounter": fight.pk, "try-strength": DEFAULT_BOT.strength, "try-fights": 100}, gm)
    assert lab.is_valid()
    tried = repr(lab.ask())

    pages = {gm_client.post(begin, headers=HTMX)["HX-Redirect"] for _ in range(2)}

    fight.refresh_from_db()
    assert pages == {fight.get_absolute_url()}
    assert sorted(fight.seats.values_list("name", flat=True)) == ["Mr Tally", "Repo Crew", "Sora"]
    assert ("Mr Tally" in tried, "Mover" in tried) == (True, False)
