import io
import json
import random
from uuid import uuid4
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import reverse
from PIL import Image

from campaigns.errors import Refused
from campaigns.models import Campaign
from characters.models import Portrait
from tests.characters.factories import approved
from tests.thrash_site.hub.transfer.luggage import (
    exported,
    full_campaign,
    imported,
    packed,
    picture,
    rows_of,
    unpacked,
    with_rows,
)
from tests.thrash_site.hub.whole import every_row
from thrash_site.hub.transfer import archive


@pytest.fixture(scope="module")
def files(django_db_setup, django_db_blocker):
    """The export of a campaign that is no longer on the server, unzipped."""
    with django_db_blocker.unblock(), transaction.atomic():
        files = unpacked(exported(full_campaign().campaign))
        transaction.set_rollback(True)
    return files


def changed(files, table, pick=lambda row: True, **values):
    rows = rows_of(files, table)
    next(filter(pick, rows)).update(values)
    return packed(with_rows(files, table, rows))


def with_manifest(files, **values):
    return packed(files | {"campaign.json": json.dumps(json.loads(files["campaign.json"]) | values)})


def without_last(files, table):
    return packed(with_rows(files, table, rows_of(files, table)[:-1]))


def in_a_log(files, column, change):
    """The second step of the first fight."""
    rows = rows_of(files, "steps")
    change(rows[1][column])
    return packed(with_rows(files, "steps", rows))


def without_a_number(files):
    setup = next(row["stored_setup"] for row in rows_of(files, "fights") if row["stored_setup"])
    del setup["rules"]["numbers"]["defense-penalty"]
    return changed(files, "fights", lambda row: row["stored_setup"], stored_setup=setup)


REFUSALS = {
    "not a campaign export": lambda files: b"name,destiny\nSora,4\n",
    "imported inside a campaign": lambda files: b'{"format": "thrash-fighter/1"}',
    "cut short": lambda files: packed(files)[:-100],
    "several campaigns": lambda files: packed(files | {"old/campaign.json": b"{}"}),
    "unusual compression": lambda files: packed({"campaign.json": b"{}"}, ZIP_BZIP2),
    "cannot be unpacked": lambda files: packed(files, ZIP_STORED).replace(b"Circuit", b"Circus!"),
    "over 2,000 files": lambda files: packed({str(number): b"" for number in range(2001)}),
    "over 300,000 rows": lambda files: with_manifest(files, tables={"steps": 300_001}),
    "at most 500": lambda files: with_manifest(files, tables={"fighters": 501}),
    "is over 8 MB": lambda files: packed(files | {"tables/campaign.jsonl": b" " * (2**23 + 1)}),
    "format “thrash-campaign/2”. Update": lambda files: with_manifest(files, format="thrash-campaign/2"),
    "table “pets” that this release does not know": lambda files: with_manifest(files, tables={"pets": 1}),
    "column “is_admin”": lambda files: changed(files, "campaign", is_admin=True),
    "does not have the 1 rows": lambda files: packed(files | {"tables/rests.jsonl": b"\n" * 1_000_000}),
    "not a JSON object": lambda files: packed(files | {"tables/rests.jsonl": b"[" * 100_000}),
    "“minutes” should be a whole number": lambda files: changed(files, "rests", minutes="60"),
    "“id” is that of an earlier row": lambda files: changed(files, "ledger", lambda row: row["id"] == 2, id=1),
    "must follow on": lambda files: changed(files, "ledger", destiny_after=99),
    "but its log at": lambda files: without_last(files, "steps"),
    "names “nobody”, who is not in the fight": lambda files: in_a_log(
        files, "stored_state", lambda it: it.update(turn="nobody")
    ),
    "has no move “fly”": lambda files: in_a_log(files, "stored_state", lambda it: it["fighters"][0].update(jump="fly")),
    "“0 › data › who”": lambda files: in_a_log(files, "stored_events", lambda it: it[0]["data"].update(who=[])),
    "number that is out of range": lambda files: in_a_log(files, "stored_state", lambda it: it.update(round=10**10)),
    "lack the number “defense-penalty”": without_a_number,
    "aid has no price": lambda files: changed(files, "beats", lambda row: row["kind"] == "aid", amount=None),
    "Health, Ki or Super": lambda files: in_a_log(files, "stored_state", lambda it: it["fighters"][0].update(ki=999)),
    "power_level": lambda files: changed(files, "fighters", stored_build={"name": "Sora", "power_level": 99}),
    "no such entry": lambda files: changed(files, "campaign", stored_house_rules={"banned": ["maneuvers/nope"]}),
    "should match pattern": lambda files: changed(files, "seats", color='red" onload="'),
    "not a picture": lambda files: packed(files | {"portraits/1.webp": b"<svg/>"}),
    "over 2 megapixels": lambda files: packed(files | {"portraits/1.webp": picture(1800)}),
    "“/etc/hostname” is missing": lambda files: changed(files, "portraits", webp="/etc/hostname"),
}


@pytest.mark.parametrize("why", REFUSALS)
def test_a_broken_file_is_refused_with_its_cause_and_leaves_nothing(files, gm, gm_client, why):
    before = every_row()
    form = {"file": SimpleUploadedFile("circuit.zip", REFUSALS[why](files)), "name": "Second try", "once": uuid4()}

    page = gm_client.post(reverse("hub:import_campaign"), form).text

    assert why in page
    assert 'value="Second try"' in page
    assert every_row() == before


@pytest.mark.parametrize("limit", ["MOST_MEGABYTES", "MOST_UNPACKED_MEGABYTES"])
def test_a_file_that_is_too_large_is_refused_before_a_row_is_read(db, files, limit, monkeypatch):
    monkeypatch.setattr(archive, limit, 1)
    padded = packed(files | {"padding": random.Random(1).randbytes(2**20)})

    with pytest.raises(Refused, match="over 1 MB"):
        archive.Archive(io.BytesIO(padded))


def test_a_file_cannot_point_at_what_is_on_the_server(files, gm, player):
    sora = approved(player)
    for table, column, value in (("wishes", "fighter", sora.pk), ("rests", "campaign", gm.campaign_id)):
        with pytest.raises(Refused, match=f"“{column}” points at something that is not in the file"):
            imported(changed(files, table, **{column: str(value)}), gm.user)


def test_a_file_that_was_unzipped_and_zipped_again_on_another_system_opens(files, gm):
    text = {name: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n" for name, data in files.items()}
    pictures = {name: picture(format="JPEG") + b"<script>" for name in files if name.endswith(".webp")}
    again = text | pictures | {"Thumbs.db": b""}
    folder = {"My Campaign\\" + name.replace("/", "\\"): data for name, data in reversed(again.items())}

    copy = imported(packed(folder | {"__MACOSX/My Campaign/._campaign.json": b"\0"}, ZIP_STORED), gm.user)

    assert copy.encounters.count() == len(rows_of(files, "fights"))
    webp = bytes(Portrait.objects.get().webp)
    assert (Image.open(io.BytesIO(webp)).format, b"<script>" in webp) == ("WEBP", False)


def test_a_zip_with_bytes_changed_is_refused_or_opens(gm, player):
    approved(player)
    data, dice, refused = exported(gm.campaign), random.Random(8), 0
    for _ in range(150):
        broken = bytearray(data)
        for _ in range(3):
            broken[dice.randrange(-400, len(data))] = dice.choice((0, 255, dice.randrange(256)))
        try:
            imported(bytes(broken), gm.user)
        except Refused:
            refused += 1

    assert Campaign.objects.count() == 151 - refused < 100
