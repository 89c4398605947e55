"""Who may see a picture, how long it is kept, and how it travels."""

import io
import random
import tracemalloc
from dataclasses import replace

import pytest
from django.utils import timezone
from PIL import Image

from campaigns import bin, pictures
from campaigns.errors import Refused
from campaigns.models import Picture, PictureFile
from tests.campaigns.pictures.album import cover, image_bytes, new_picture
from tests.characters.factories import npc
from tests.combat.roster.desk import on_roster
from tests.thrash_site.hub.journal.desk import write
from tests.thrash_site.hub.transfer.luggage import exported, imported, packed, rows_of, unpacked, with_rows
from thrash_site.hub.bin.services import empty, restore
from thrash_site.hub.journal.pictures import attach
from thrash_site.hub.tasks import delete_expired
from thrash_site.hub.transfer.exporting import export_campaign


def pictured(owner, name="Face"):
    pictures.set_picture(owner=owner, new=new_picture(name))
    return owner


@pytest.mark.parametrize("make", [npc, on_roster])
def test_an_npcs_picture_is_the_gms_secret(make, campaign, gm_client, player_client):
    picture = pictured(make(campaign)).picture

    for url in (picture.url, picture.thumbnail_url):
        assert gm_client.get(url).content[8:12] == b"WEBP"
        assert player_client.get(url).status_code == 404


def test_a_browsers_copy_is_good_only_while_its_user_may_see_it(campaign, player, player_client):
    url = cover(campaign).url
    first = player_client.get(url)
    again = {"If-None-Match": first["ETag"]}
    assert first["Cache-Control"] == "private, no-cache"
    assert player_client.get(url, headers=again).status_code == 304

    player.delete()

    assert player_client.get(url, headers=again).status_code == 404


def test_a_replaced_picture_is_deleted_unless_another_owner_has_it(campaign):
    first, second = pictured(on_roster(campaign)), pictured(npc(campaign))
    assert first.picture == second.picture

    pictured(first, "New")
    assert sorted(campaign.pictures.values_list("name", flat=True)) == ["Face", "New"]

    pictures.set_picture(owner=second, new=None)
    assert [file.picture.name for file in PictureFile.objects.all()] == ["New"]


@pytest.mark.parametrize(("limit", "most"), [("MOST_PICTURES", 1), ("MOST_CAMPAIGN_MEGABYTES", 50 / 2**20)])
def test_a_full_campaign_can_swap_a_picture_but_not_add_one(limit, most, campaign, monkeypatch):
    monkeypatch.setattr(pictures.services, limit, most)
    thug = pictured(pictured(on_roster(campaign)), "New")

    with pytest.raises(Refused, match="is full"):
        cover(campaign)

    assert list(campaign.pictures.all()) == [thug.picture]


def test_the_bin_keeps_a_picture_without_copying_it_until_it_is_emptied(campaign):
    thug = pictured(on_roster(campaign))
    binned = bin.put(thug, campaign=campaign, kind="NPC")
    Picture.objects.update(added=timezone.now() - 2 * Picture.KEPT_UNUSED)
    delete_expired()
    assert "campaigns.picturefile" not in binned.stored["rows"]
    assert not rows_of(unpacked(exported(campaign)), "pictures")

    restore(binned=binned)
    assert campaign.npcs.get().picture == thug.picture

    empty([bin.put(thug, campaign=campaign, kind="NPC")])
    assert not PictureFile.objects.exists()


def test_a_picture_that_never_got_an_owner_goes_after_a_week(campaign, player):
    pictures.add_picture(campaign=campaign, new=new_picture(), held_for=player.user)
    delete_expired()
    assert Picture.objects.seen_by(player).exists()

    Picture.objects.update(added=timezone.now() - Picture.KEPT_UNUSED)
    delete_expired()
    assert not Picture.objects.exists()


def test_an_export_carries_the_very_bytes(campaign, gm):
    before = [cover(campaign), pictured(on_roster(campaign)).picture]

    copy = imported(exported(campaign), gm.user)

    for old, new in zip(before, [copy.cover, copy.npcs.get().picture], strict=True):
        assert (new.name, new.width, new.height, new.size) == (old.name, 64, 48, old.size)
        assert (new.file.webp, new.file.thumbnail) == (old.file.webp, old.file.thumbnail)
        assert new.campaign == copy


def test_an_import_draws_a_foreign_picture_again_and_refuses_a_bad_one(campaign, gm):
    cover(campaign)
    files, path = unpacked(exported(campaign)), "picture-files/1.webp"

    copy = imported(packed(files | {path: image_bytes(format="JPEG") + b"<script>"}), gm.user)

    assert copy.cover.file.webp[8:12] == b"WEBP"
    with pytest.raises(Refused, match="not a picture"):
        imported(packed(files | {path: b"<svg/>"}), gm.user)
    with pytest.raises(Refused, match="its file is missing"):
        imported(packed(with_rows(files, "picture-files", [])), gm.user)


def test_an_export_holds_one_picture_in_memory_at_a_time(campaign, gm, tmp_path):
    Image.frombytes("RGB", (500, 500), random.Random(1).randbytes(750_000)).save(file := io.BytesIO(), "PNG")
    new, note = new_picture(data=file.getvalue()), write(gm, "Album")
    for number in range(40):
        attach(note=note, picture=pictures.add_picture(campaign=campaign, new=replace(new, name=str(number))))

    with (tmp_path / "campaign.zip").open("wb") as zip:
        tracemalloc.start()
        try:
            export_campaign(campaign, zip)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()

    assert peak < (tmp_path / "campaign.zip").stat().st_size / 2
