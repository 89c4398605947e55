"""Scenes made through the services, and their pages."""

from django.urls import reverse

from characters.checks.services import Task
from combat.services import FighterPick, prepare
from tests.campaigns.pictures.album import new_picture
from tests.characters.factories import npc
from tests.combat.roster.desk import on_roster
from tests.thrash_site.hub.journal.desk import write
from thrash_site.hub.journal.pictures import add_to_note
from thrash_site.hub.scenes.models import Scene
from thrash_site.hub.scenes.services.attaching import Compel, Complication, attach, attach_new_picture
from thrash_site.hub.scenes.services.preparing import SceneDraft, add_scene

HTMX = {"HX-Request": "true"}


def planned(campaign, title="The docks", *things, number=None, **words):
    campaign.refresh_from_db()
    scene = add_scene(campaign=campaign, number=number or campaign.next_session, draft=SceneDraft(title, **words))
    for thing in things:
        attach(scene=scene, thing=thing)
    return scene


def ambush(campaign, name="Ambush"):
    """With one side."""
    return prepare(campaign=campaign, name=name, picks=[FighterPick(npc(campaign), 2)])


def with_everything(gm, word="Pier"):
    """One of each thing but a match. Each text has the word in it."""
    campaign = gm.campaign
    place = write(gm, f"{word} place", f"{word} cranes", kind="place", secret=True)
    add_to_note(member=gm, note=place, new=new_picture(f"{word} view"))
    things = [place, write(gm, f"{word} letter", f"{word} ink", kind="handout", secret=True)]
    things += [on_roster(campaign, name=f"{word} thug"), ambush(campaign, f"{word} fight")]
    things += [Task(purpose=f"{word} check", target=9), Compel(f"{word} compel"), Complication(f"{word} trouble", 1)]
    scene = planned(campaign, f"{word} scene", *things, read_aloud=f"{word} fog.", notes=f"{word} plot.")
    attach_new_picture(scene=scene, picture=new_picture(f"{word} photo"))
    return scene


def sheet(campaign, number=None):
    campaign.refresh_from_db()
    return [scene.title for scene in Scene.objects.on_sheet(campaign, number or campaign.next_session)]


def url(name, campaign, *arguments):
    return reverse(f"hub:{name}", args=[campaign.pk, *arguments])
