"""Giving the campaign, an NPC and a fight a picture, and where each then shows."""

import re

import pytest
from django.urls import reverse

from campaigns.models import Picture
from combat.big_screen.services import revoke, switch_on
from combat.services.pictures import set_backdrop_picture
from tests.campaigns.pictures.album import image_bytes, new_picture, upload
from tests.characters.factories import approved, npc
from tests.combat import pages
from tests.combat.floor.stagehands import begin, planned
from tests.combat.roster.desk import on_roster
from tests.combat.scenes import in_order
from tests.thrash_site.hub.journal.desk import url


def pictures_in(page):
    return set(re.findall(r'"(/[^"]+/pictures/[^"]+\.webp)', page.text))


def test_the_campaigns_picture_is_on_its_home_and_on_the_tv_while_its_link_lasts(gm, gm_client, player_client, client):
    gm_client.post(url("cover", gm), {"picture": upload(), "picture_left": 50})
    cover, link = gm.campaign.cover, switch_on(campaign=gm.campaign)
    (on_tv,) = pictures_in(client.get(link.get_absolute_url()))

    assert (cover.width, cover.height) == (32, 48)
    assert pictures_in(player_client.get(gm.campaign.get_absolute_url())) == {cover.url}
    assert pictures_in(player_client.get(reverse("hub:home"))) == {cover.url}
    assert client.get(on_tv).content == cover.file.webp
    revoke(campaign=gm.campaign, token=link.token)
    assert client.get(on_tv).status_code == 404


@pytest.mark.parametrize("make", [npc, on_roster])
def test_an_npc_keeps_its_picture_through_a_bad_file_until_it_is_removed(make, gm, gm_client):
    page, roster = url("npc_picture", gm, make(gm.campaign).pk), reverse("combat:npcs", args=[gm.campaign_id])
    gm_client.post(page, {"picture": upload()})

    refused = gm_client.post(page, {"picture": upload("IMG_1.HEIC", b"\0\0\0\x18ftypheic" + bytes(40))})

    assert "HEIC photo" in refused.text
    assert pictures_in(gm_client.get(roster)) == {Picture.objects.get().url}
    gm_client.post(page, {"remove": ""})
    assert not Picture.objects.exists()


def test_a_fights_pictures_are_secret_until_it_begins(gm, gm_client, player, player_client, client):
    plan, link = planned(approved(player), npc(gm.campaign)), switch_on(campaign=gm.campaign)
    page = pages.url("pictures", plan)
    for name, colour in (("backdrop", "red"), ("map", "blue")):
        gm_client.post(page, {"form": name, f"{name}-picture": upload(data=image_bytes(colour))})
    gm_client.post(page, {"form": "placement", "across": 10, "right": 1, "down": -0.5})
    for_members = {each.url for each in Picture.objects.all()}
    for_tv = {reverse("big_screen:picture", args=[link.token, each.pk]) for each in Picture.objects.all()}

    def statuses():
        return [player_client.get(each).status_code for each in for_members] + [
            client.get(each).status_code for each in for_tv
        ]

    assert statuses() == [404] * 4

    fight = player_client.get(in_order(begin(plan), "sora", "gorou").get_absolute_url())

    assert statuses() == [200] * 4
    assert (pictures_in(fight), pictures_in(client.get(link.get_absolute_url()))) == (for_members, for_tv)
    width = int(re.search(r'class="underlay" width="(\d+)', fight.text)[1])
    assert re.search(rf'<image href="[^"]+" x="{(width - 440) / 2 + 44}" y="[^"]+" width="440.0"', fight.text)


@pytest.mark.parametrize("sent", [{"across": 0}, {"across": "nan"}, {"right": 1e9}, {"down": ""}])
def test_a_place_out_of_range_is_refused(sent, gm, gm_client, player):
    plan = planned(approved(player), npc(gm.campaign))
    form = {"form": "placement", "across": 10, "right": 0, "down": 0} | sent

    assert gm_client.post(pages.url("pictures", plan), form).status_code == 422
    plan.refresh_from_db()
    assert plan.stored_map_placement == {}


def test_a_drawn_backdrop_takes_the_place_of_the_gms_own(gm, gm_client, player):
    fight = begin(planned(approved(player), npc(gm.campaign)))
    set_backdrop_picture(encounter=fight, new=new_picture())

    gm_client.post(pages.url("backdrop", fight), {"backdrop": "docks"})

    page = gm_client.get(fight.get_absolute_url())
    assert "backdrops/docks/" in page.text
    assert not pictures_in(page)
