import json
import re
from collections import Counter
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, models
from django.urls import reverse

from campaigns.models import Campaign, Invite, Member
from characters.services import ledger
from combat import services as combat
from combat.big_screen.services import switch_on
from combat.models import SeatSummary
from combat.services.careers import outings
from tests.cast import client_for, make_user, seat
from tests.characters.factories import approved
from tests.thrash_site.hub.journal.desk import titles, write
from tests.thrash_site.hub.transfer.luggage import (
    ELSEWHERE,
    exported,
    full_campaign,
    imported,
    play,
    rows_of,
    unpacked,
)
from tests.thrash_site.hub.whole import every_row, our_tables, walk
from thrash_site.accounts.models import User
from thrash_site.hub import tasks
from thrash_site.hub.audit import audit
from thrash_site.hub.sessions.services.wrap_up import Award, end_session
from thrash_site.hub.transfer.importing import AN_ID
from thrash_site.hub.transfer.tables import CORE, export_tables

FAR_OUT = 777_000_000


def number_rows_from(start):
    with connection.cursor() as cursor:
        for table in our_tables():
            if isinstance(table._meta.pk, models.AutoField):
                query = "SELECT setval(s, greatest(nextval(s), %s)) FROM pg_get_serial_sequence(%s, 'id') AS s"
                cursor.execute(query, [start, table._meta.db_table])


def without_ids(data):
    """Each table's rows, in no order, with UUIDs blanked."""
    files = unpacked(data)
    tables = json.loads(files["campaign.json"])["tables"]
    return {name: Counter(AN_ID.sub("", json.dumps(row)) for row in rows_of(files, name)) for name in tables}


def test_a_campaign_is_imported_beside_its_original_and_play_goes_on(db):
    number_rows_from(FAR_OUT)
    gm = full_campaign()
    original, client = gm.campaign, client_for(gm.user)
    download = client.get(reverse("hub:export_campaign", args=[original.pk]))
    before = every_row()
    assert 'filename="Midnight Circuit 2' in download["Content-Disposition"]
    assert {table.name for table in CORE} - without_ids(download.content).keys() == set()

    form = {"file": SimpleUploadedFile("circuit.zip", download.content), "once": uuid4()}
    arrivals = client.post(reverse("hub:import_campaign"), form, follow=True).text

    copy = Campaign.objects.get(name="Midnight Circuit (copy)")
    assert "Was played by Player1<" in arrivals
    assert [(each.user, each.role) for each in copy.members.all()] == [(gm.user, "gm")]

    # Nothing is lost, and no id of the original's is anywhere in the copy, not even inside its JSON.
    again = exported(copy)
    assert without_ids(again) == {
        name: Counter({row.replace('"Midnight Circuit"', f'"{copy.name}"'): n for row, n in rows.items()})
        for name, rows in without_ids(download.content).items()
    }
    old, new = (b"".join(unpacked(data).values()).decode("latin-1") for data in (download.content, again))
    shared = {id for id in set(AN_ID.findall(old)) if id in new or id.replace("-", "") in new}
    assert shared == {ELSEWHERE[-36:]}
    assert not re.search(r"(?<![\w.-])777\d{6}\b", new), "A row's number is hidden in stored JSON"
    for was, now in zip(original.fighters.all(), copy.fighters.all(), strict=True):
        assert [each.summary for each in outings(now)] == [each.summary for each in outings(was)]
        assert (now.build, now.sheet, now.ledger.count()) == (was.build, was.sheet, was.ledger.count())
    assert SeatSummary.objects.filter(seat__encounter__campaign=copy).count() == 4
    assert titles(copy.members.get(), "rumours") == ["Rumours"]

    # A newcomer is handed a fighter, the fight that was left open is finished, and the session ends.
    fighter = copy.fighters.exclude(portrait_version="").get()
    assert fighter.get_absolute_url() in copy.notes.get(title="Rumours").body
    nia = seat(copy, "Nia")
    client.post(reverse("characters:hand_over", args=[copy.pk, fighter.pk]), {"to": nia.pk})
    assert copy.fighters.get(owner=nia.user) == fighter
    fight = copy.encounters.live().get()
    fight = combat.undo(encounter=fight, by=gm.user)
    assert play(fight, gm.user).is_over
    had = ledger.balance(fighter).destiny
    end_session(campaign=copy, number=3, awards={fighter.pk: Award(4, "Moved house")}, notes="", by=gm.user)
    assert ledger.balance(fighter).destiny == had + 4
    assert len(walk(client, copy, each=1, only="^(?!.*(new|edit|hooks|sessions/[a-z]))")) > 30
    assert not any("The Host" in page for page in walk(client_for(nia.user), copy, each=1, only="journal").values())
    assert audit().faults == []
    after = every_row()
    carried = (model._meta.label for model in export_tables())
    assert [label for label in carried if after[label] and any(row not in after[label] for row in before[label])] == []


def test_the_file_has_no_way_in_and_nothing_of_practice_or_of_other_campaigns(gm, player, player_client, outsider):
    sora = approved(player)
    approved(outsider, name="Stranger")
    doors = [Invite.objects.create(campaign=gm.campaign).token, switch_on(campaign=gm.campaign).token]
    player_client.post(reverse("combat:spar", args=[gm.campaign_id]), {"once": uuid4()})
    assert sora.doubles.exists()

    files = unpacked(exported(gm.campaign))

    assert rows_of(files, "fights") == rows_of(files, "seats") == rows_of(files, "steps") == []
    for secret in (*doors, gm.user.password, "Stranger", "Otto"):
        assert secret.encode() not in b"".join(files.values())
    assert rows_of(files, "fighters")[0]["owner"] == "Pia"


def test_an_import_never_gives_anything_to_an_account_of_the_same_name(gm, player, outsider, server_owner_client):
    write(player, "Old Tetsu", fighters=[approved(player)])

    copy = imported(exported(gm.campaign), outsider.user)
    Member.objects.create(campaign=copy, user=player.user)

    stand_in = copy.fighters.get().owner
    assert (copy.name, stand_in.username, copy.notes.get().author) == ("Neon Dojo", "Pia (imported)", stand_in)
    assert not copy.fighters.get().is_run_by(copy.members.get(user=player.user))
    assert (stand_in.is_active, stand_in.has_usable_password()) == (False, False)
    assert "imported" not in server_owner_client.get(reverse("accounts:people")).text
    for route in ("make_reset_link", "make_owner"):
        assert server_owner_client.post(reverse(f"accounts:{route}", args=[stand_in.pk])).status_code == 404

    tasks.delete_expired()
    assert User.objects.filter(pk=stand_in.pk).exists()
    copy.delete()
    tasks.delete_expired()
    assert not User.objects.filter(pk=stand_in.pk).exists()


def test_a_double_tap_imports_once(gm):
    data, key, nia = exported(gm.campaign), uuid4(), make_user("Nia")

    first, second = (imported(data, nia, key=key, name="Second Dojo") for _ in range(2))

    assert first == second
    assert [each.campaign.name for each in nia.memberships.all()] == ["Second Dojo"]
