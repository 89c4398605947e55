"""Writing scenes, ordering them, attaching things, and carrying them over."""

from uuid import uuid4

import pytest

from campaigns.errors import Refused
from campaigns.models import Binned, Picture
from campaigns.services import cancel_plan, change_settings, finish_session, reopen_session
from characters.checks.services import Task
from tests.campaigns.pictures.album import upload
from tests.characters.factories import approved, npc
from tests.characters.story.scenes import offer
from tests.combat.roster.desk import on_roster
from tests.combat.tournaments.organiser import announced
from tests.support.queries import assert_queries_bounded
from tests.thrash_site.hub.journal.desk import titles, write
from tests.thrash_site.hub.scenes.prep import HTMX, ambush, planned, sheet, url, with_everything
from tests.thrash_site.hub.transfer.luggage import exported, imported
from thrash_site.hub.bin.services import restore
from thrash_site.hub.scenes.services import attaching, preparing
from thrash_site.hub.scenes.services.running import play


def test_a_form_sent_twice_adds_one_scene(campaign, gm_client):
    form = {"title": "The docks", "once": uuid4()}
    for _ in range(2):
        gm_client.post(url("add_scene", campaign, 1), form)

    assert sheet(campaign) == ["The docks"]


def test_a_second_tap_on_up_moves_a_scene_no_further(campaign, gm_client):
    *_, last = (planned(campaign, title) for title in "ABC")
    for _ in range(2):
        gm_client.post(url("reorder_scene", campaign, last.pk), {"place": 1})

    assert sheet(campaign) == list("ACB")


def test_unplayed_scenes_carry_over_and_go_back_in_their_places_when_the_session_is_reopened(campaign, gm):
    planned(campaign, "Later", number=2)
    a, b, _, d = (planned(campaign, title) for title in "ABCD")
    for scene in (a, b, d):
        play(scene=scene)

    finish_session(campaign=campaign, number=1)
    planned(campaign, "Newer")
    assert (sheet(campaign, 1), sheet(campaign, 2)) == (list("ABD"), ["C", "Later", "Newer"])

    reopen_session(campaign=campaign, number=1)
    assert (sheet(campaign, 1), sheet(campaign, 2)) == (list("ABCD"), ["Later", "Newer"])


def test_a_scene_that_was_carried_over_can_be_put_anywhere_and_played(campaign, gm):
    old = planned(campaign, "Old")
    finish_session(campaign=campaign, number=1)
    for title in "AB":
        planned(campaign, title)

    preparing.reorder(scene=old, place=1)
    assert sheet(campaign) == ["A", "Old", "B"]
    play(scene=old)
    finish_session(campaign=campaign, number=2)

    assert [sheet(campaign, number) for number in (1, 2, 3)] == [[], ["Old"], ["A", "B"]]


def test_calling_off_a_false_start_or_recounting_loses_no_scene(campaign, gm):
    play(scene=planned(campaign, "A"))
    planned(campaign, "B")
    planned(campaign, "Later", number=2)

    cancel_plan(campaign=campaign, number=1)
    planned(campaign, "C")
    assert sheet(campaign) == list("ABC")
    assert not campaign.scenes.exclude(played_in=None)

    change_settings(campaign=campaign, options={}, sessions_played=10)
    assert (sheet(campaign, 11), sheet(campaign, 12)) == (list("ABC"), ["Later"])


def test_a_scene_is_moved_or_copied_to_a_later_session(campaign, gm, gm_client, player):
    sora = approved(player)
    first = planned(campaign, "A", Task(purpose="Climb", target=9, called=[sora]))
    second = planned(campaign, "B")

    gm_client.post(url("move_scene", campaign, second.pk), {"number": 2, "once": uuid4()})
    for number in (1, 2):
        form = {"number": number, "copy": "on", "once": uuid4()}
        for _ in range(2):
            gm_client.post(url("move_scene", campaign, first.pk), form)

    assert (sheet(campaign, 1), sheet(campaign, 2)) == (["A", "A (copy)"], ["B", "A"])
    assert list(campaign.scenes.get(title="A (copy)").attachments.get().called.all()) == [sora]
    with pytest.raises(Refused, match="is for session 2"):
        play(scene=second)
    with pytest.raises(Refused, match="has been played"):
        preparing.move_scene(scene=play(scene=first), number=2)


def test_two_gms_changes_add_up_and_a_clash_loses_neither(campaign, gm_client):
    scene = planned(campaign, "A", notes="Old")
    opened = {"title": "A", "was_title": "A", "notes": "Old", "was_notes": "Old", "once": uuid4()}
    edit = url("edit_scene", campaign, scene.pk)

    gm_client.post(edit, opened | {"notes": "Cory's"})
    gm_client.post(edit, opened | {"title": "B"})
    clash = gm_client.post(edit, opened | {"notes": "Mine"})

    assert campaign.scenes.values_list("title", "notes").get() == ("B", "Cory's")
    assert "Cory&#x27;s</blockquote>" in clash.text
    form = clash.context["form"]
    gm_client.post(edit, {each.name: each.value() for each in form if each.value()})
    assert campaign.scenes.values_list("title", "notes").get() == ("B", "Mine")


def test_every_kind_of_thing_can_be_picked_and_is_attached_once(campaign, gm, gm_client, player, outsider):
    sora, scene = approved(player), planned(campaign)
    cup = announced(sora, boss := npc(campaign))
    things = {
        "place": [write(gm, "Pier", kind="place").pk],
        "handout": [write(gm, "Letter", kind="handout").pk],
        "npc": [boss.pk, on_roster(campaign).pk, write(gm, "Old Tetsu").pk],
        "fight": [ambush(campaign).pk],
        "match": [cup.pk, f"{cup.pk} 1-1"],
        "compel": [offer(gm, sora, planned=True).pk],
    }

    for kind, values in things.items():
        page = url("attach", campaign, scene.pk, kind)
        for value in values * 2:
            assert f'value="{value}"' in gm_client.get(page).text
            assert gm_client.post(page, {"thing": value}, headers=HTMX).status_code == 204

    assert [each.kind for each in scene.attachments.all()] == [kind for kind in things for _ in things[kind]]
    npcs = url("attach", campaign, scene.pk, "npc")
    assert [each.name for each in gm_client.get(npcs, {"words": "tets"}).context["candidates"]] == ["Old Tetsu"]
    assert gm_client.post(npcs, {"thing": write(outsider, "Otto's").pk}, headers=HTMX).status_code == 409
    assert gm_client.get(scene.get_absolute_url()).text.count('class="thing ') == 9


def test_a_place_made_on_the_spot_is_a_secret_note_with_its_picture(campaign, gm_client):
    scene, key = planned(campaign), uuid4()
    for _ in range(2):
        gm_client.post(url("attach", campaign, scene.pk, "place"), {"title": "Pier", "picture": upload(), "once": key})

    place = scene.attachments.get().thing
    assert (place.title, place.kind, place.secret, place.pictures.count()) == ("Pier", "place", True, 1)


def test_a_check_is_refused_when_it_is_written_and_not_on_the_night(campaign, gm_client):
    scene = planned(campaign)
    page = url("attach", campaign, scene.pk, "check")

    assert "needs a Target Number" in gm_client.post(page, {"kind": "cooperative", "once": uuid4()}).text
    assert "Tick the one or two" in gm_client.post(page, {"kind": "opposed", "once": uuid4()}).text
    gm_client.post(page, {"kind": "target", "target": 9, "once": uuid4()})
    edit = url("edit_attachment", campaign, scene.attachments.get().pk)
    gm_client.post(edit, {"kind": "target", "target": 12, "once": uuid4()})
    assert scene.attachments.get().target == 12


def test_limits_are_stated(campaign, gm, monkeypatch):
    monkeypatch.setattr(preparing, "MOST_SCENES", 1)
    monkeypatch.setattr(attaching, "MOST_ATTACHMENTS", 1)
    scene = planned(campaign, "A", Task(purpose="Climb"))

    with pytest.raises(Refused, match="holds 1 scenes"):
        planned(campaign)
    with pytest.raises(Refused, match="holds 1 things"):
        attaching.attach(scene=scene, thing=Task(purpose="Swim"))


def contents(scene):
    return (
        scene.title,
        scene.text,
        [(each.kind, str(each), each.text, each.is_gone) for each in scene.attachments.all()],
    )


def test_a_scene_comes_back_whole_from_the_bin_and_from_an_export(campaign, gm):
    scene = with_everything(gm)
    before = contents(scene)

    preparing.delete_scene(scene=scene)
    assert sheet(campaign) == []
    assert not Picture.objects.unused()
    restore(binned=Binned.objects.get())
    copy = imported(exported(campaign), gm.user)

    assert contents(campaign.scenes.get()) == contents(copy.scenes.get()) == before
    assert sheet(copy) == ["Pier scene"]


def test_only_the_gm_finds_a_scene(campaign, gm, player):
    planned(campaign, "The docks", notes="The **harbourmaster** lies.")

    assert (titles(gm, "harbourmaster"), titles(player, "harbourmaster")) == (["The docks"], [])


def test_the_run_sheet_takes_no_more_queries_as_it_grows(campaign, gm, gm_client, player):
    approved(player)
    scene = with_everything(gm)

    def add(*_):
        planned(campaign, spotlight=approved(player, name=str(uuid4())))
        for thing in (write(gm, "Pier", kind="place"), npc(campaign), on_roster(campaign), ambush(campaign)):
            attaching.attach(scene=scene, thing=thing)

    assert_queries_bounded(20, lambda: gm_client.get(url("run_sheet", campaign, 1)), add=add)
