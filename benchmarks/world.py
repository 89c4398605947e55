"""Times the pages of a campaign with 200 notes and 50 pictures, and of one with ten times as many."""

import io
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from datetime import timedelta
from random import Random

from django.db import connection
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from campaigns import pictures
from campaigns.models import Member, Picture, PictureFile
from thrash_site.hub.journal.merging import NoteDraft
from thrash_site.hub.journal.models import Note, NotePicture, Version
from thrash_site.hub.scenes.services.attaching import attach
from thrash_site.hub.scenes.services.preparing import SceneDraft, add_scene

from .history import NOTE, WORDS, History
from .pages import Page, crawl, timed
from .report import Figure, milliseconds
from .rig import Rig
from .screens import Screen

NOTES, SESSIONS, VISITS, SHOWN = 200, 3, 9, 5
NOTES_TO_A_PICTURE = 4
TABLES = ("hub_note", "campaigns_picture")


def add_notes(gm: Member, numbers: range) -> None:
    """Each links to three of those before it, and every tenth to the first, which is the latest. A third are secret."""
    campaign, now, file = gm.campaign, timezone.now(), io.BytesIO()
    Image.linear_gradient("L").save(file, "PNG")
    drawn = pictures.prepare(file, file.tell(), name="Picture")
    notes, versions, attached = [], [], []
    for number in numbers:
        random, has_picture = Random(number), number % NOTES_TO_A_PICTURE == 0
        linked = [*(random.randrange(number + 1) for _ in range(3)), *[0] * (number % 10 == 0)]
        words = [*random.choices(WORDS, k=NOTE), *(f"[[Note {each}]]" for each in linked)]
        body = " ".join(words) + f"\n\n![[Picture {number}]]" * has_picture
        draft = NoteDraft(Note.Kind.values[number % 5], f"Note {number}", body, secret=number % 3 == 2)
        note = Note(campaign=campaign, author=gm.user, by=gm.user, written=now - timedelta(microseconds=number))
        version = Version(note=note, by=gm.user)
        note.set_draft(draft)
        version.set_draft(draft)
        note.stamp, note.sessions = version.pk, [1 + number % SESSIONS] * (number % 2)
        notes.append(note)
        versions.append(version)
        if has_picture:
            picture = Picture(campaign=campaign, name=f"Picture {number}", width=drawn.width, height=drawn.height)
            attached.append(NotePicture(note=note, picture=picture))
    Note.objects.bulk_create(notes, 200)
    Version.objects.bulk_create(versions, 200)
    Picture.objects.bulk_create(each.picture for each in attached)
    PictureFile.objects.bulk_create(
        PictureFile(picture=each.picture, webp=drawn.webp, thumbnail=drawn.thumbnail) for each in attached
    )
    NotePicture.objects.bulk_create(attached)


def unlinked_pages(gm: Member) -> list[str]:
    """Those that a crawl would miss. This prepares a scene, so that it has some."""
    id, first = gm.campaign_id, gm.campaign.notes.get(title="Note 0")
    draft = SceneDraft("The docks", "Fog lies on [[Note 1]].", "See [[Note 2]].")
    scene = add_scene(campaign=gm.campaign, number=gm.campaign.next_session, draft=draft)
    attach(scene=scene, thing=first)
    return [
        first.get_absolute_url(),
        reverse("hub:run_sheet", args=[id, gm.campaign.next_session]),
        *(reverse("hub:attach", args=[id, scene.pk, kind]) for kind in ("place", "npc", "handout", "picture")),
        f"{reverse('hub:names', args=[id])}?q=note",
        f"{reverse('hub:links_to', args=[id])}?to=note:{first.pk}",
    ]


def _pages(notes: int) -> dict[str, Page]:
    history = History.of(SESSIONS)
    add_notes(history.gm, range(notes))
    also, player = unlinked_pages(history.gm), history.cast[0].owner
    assert player
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # as autovacuum would have
    theirs = {f"{name} as a player": page for name, page in crawl(history, player, depth=1, also=also).items()}
    return crawl(history, history.gm.user, also=also) | theirs


async def many_notes(rig: Rig, *, listing: bool) -> AsyncIterator[Figure]:
    """Every page's queries are counted. Those that read notes or pictures are timed."""
    few, many = _pages(NOTES), _pages(10 * NOTES)
    names = sorted(few.keys() & many.keys())
    times: dict[str, tuple[list[float], list[float]]] = {
        name: ([], []) for name in names if any(table in many[name].sql for table in TABLES)
    }
    async with AsyncExitStack() as stack:
        users = {page.user for page in (*few.values(), *many.values())}
        screens = {user: await stack.enter_async_context(Screen(rig.url, user)) for user in users}
        for name, both in times.items():
            for _ in range(VISITS + 1):
                for page, taken in zip((few[name], many[name]), both, strict=True):
                    taken.append(await timed(screens[page.user], page.address))
    medians = {name: [milliseconds(each[1:], 50) for each in both] for name, both in times.items()}
    growth = {name: after / before for name, (before, after) in medians.items()}
    slowed = sorted(growth, key=growth.__getitem__, reverse=True)
    yield Figure(
        f"2,000 notes against 200: the median of {len(slowed)} pages", growth[slowed[len(slowed) // 2]], "×", 2
    )
    for name in slowed if listing else slowed[:SHOWN]:
        yield Figure("… `{}`, from {:.0f} to {:.0f} ms".format(name, *medians[name]), growth[name], "×", 2)
    more = [f"`{name}`" for name in names if many[name].queries > few[name].queries]
    yield Figure(f"… of {len(names)} pages, those that take more queries {' '.join(more)}".strip(), len(more), "", 0)
