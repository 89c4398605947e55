from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from campaigns import services as campaigns
from campaigns.errors import Refused
from campaigns.models import Binned, Campaign, Invite, SpentKey
from campaigns.rulebook import HouseRules
from characters.checks import services as checks
from characters.models import Fighter
from characters.portraits import services as portraits
from characters.rules import Purchase
from characters.rules.orders import Order
from characters.services import advances, fighters
from characters.story.services import beats, hooks
from combat import services as combat
from combat.big_screen.services import switch_on
from combat.models import Encounter
from combat.roster.services import delete_npc
from combat.tournaments.services import planning
from tests.cast import at_once, client_for
from tests.characters.factories import approved, draft, npc
from tests.characters.story.scenes import complicate, grant
from tests.combat.roster.desk import on_roster
from tests.combat.scenes import begun
from tests.combat.tournaments.organiser import drafted
from tests.support.queries import assert_queries_bounded
from tests.thrash_site.hub.journal.desk import write
from tests.thrash_site.hub.whole import every_row, walk
from thrash_site.hub import tasks
from thrash_site.hub.bin import services
from thrash_site.hub.house_rules import services as house_rules
from thrash_site.hub.journal.models import Note
from thrash_site.hub.journal.services import delete_note


def press(member, **button):
    return client_for(member.user).post(reverse("hub:bin", args=[member.campaign_id]), button, follow=True).text


def look(member):
    return client_for(member.user).get(reverse("hub:bin", args=[member.campaign_id])).text


def bin_note(member, title, **more):
    note = write(member, title, **more)
    delete_note(member=member, note=note, seen=note.stamp)
    return Binned.objects.get(title=title)


def a_draft(gm, player):
    sketch = draft(player, name="Sketch")
    portraits.set_portrait(fighter=sketch, webp=b"\x00pixels\xff")
    write(gm, "About Sketch", fighters=[sketch])
    return lambda: fighters.delete_fighter(fighter=sketch)


def an_npc(gm, player):
    gorou = npc(gm.campaign)
    grant(gm, approved(player)).npcs.add(gorou)
    return lambda: fighters.delete_fighter(fighter=gorou)


def a_roster_npc(gm, player):
    thug = on_roster(gm.campaign)
    drafted(approved(player), thug)
    return lambda: delete_npc(entry=thug)


def a_prepared_fight(gm, player):
    picks = [combat.FighterPick(approved(player), 1), combat.FighterPick(npc(gm.campaign), 2)]
    plan = combat.prepare(campaign=gm.campaign, picks=picks)
    return lambda: combat.discard(encounter=plan)


def a_tournament(gm, player):
    cup = drafted(approved(player), npc(gm.campaign))
    return lambda: planning.discard(tournament=cup)


def a_note(gm, player):
    note = write(player, "Old Tetsu", "Sells noodles.", fighters=[approved(player)])
    return lambda: delete_note(member=player, note=note, seen=note.stamp)


def a_secret_hook(gm, player):
    sora = approved(player)
    pact = grant(gm, sora, secret=True)
    complicate(gm, sora, pact)
    return lambda: hooks.delete_secret(hook=pact)


def a_story_note(gm, player):
    beat = approved(player).beats.create(kind="note", text="Lost her hat.", session=1)
    return lambda: beats.erase(beat=beat)


def a_check(gm, player):
    attempt = checks.Attempt(approved(player), "agility", die=4)
    check = checks.start(member=gm, task=checks.Task(purpose="Climb", target=9), attempt=attempt, key=uuid4())
    return lambda: checks.strike_out(member=gm, check=check)


def a_wish(gm, player):
    sora = approved(player)
    advances.wish_for(fighter=sora, order=Order(purchase=Purchase(attribute="stamina")))
    return lambda: advances.drop_wish(fighter=sora, wish_id=sora.wishes.get().pk)


def a_session_plan(gm, player):
    campaigns.plan_session(campaign=gm.campaign, number=1, date=timezone.localdate(), title="Opening night")
    return lambda: campaigns.cancel_plan(campaign=gm.campaign, number=1)


def rewrite_rules(campaign, house):
    campaign.refresh_from_db()
    amendment = house_rules.Amendment(lambda pack: pack.replace(house_rules=house))
    house_rules.amend(campaign=campaign, amendment=amendment, version=house_rules.version_of(campaign, None))


def groove(limit):
    return HouseRules(entries={"grooves": {"tide": {"name": "Tide", "summary": "Ebbs.", "super_limit": limit}}})


def homebrew(gm, player):
    rewrite_rules(gm.campaign, groove(4))
    return lambda: rewrite_rules(gm.campaign, HouseRules())


THINGS = [a_draft, an_npc, a_roster_npc, a_prepared_fight, a_tournament, a_note, a_secret_hook, a_story_note]
THINGS += [a_check, a_wish, a_session_plan, homebrew]


@pytest.mark.parametrize("thing", THINGS)
def test_what_is_deleted_comes_back_exactly_as_it_was(gm, player, thing):
    delete = thing(gm, player)
    before = every_row()

    delete()
    connection.check_constraints()

    assert every_row(Binned) != {name: rows for name, rows in before.items() if name != "campaigns.Binned"}
    assert "is back" in press(gm, restore=Binned.objects.get().pk)
    assert every_row() == before


def test_a_player_has_only_their_own_in_the_bin_and_never_a_secret(gm, player, other_player):
    own, others = bin_note(player, "Pia's scribble"), bin_note(other_player, "Quinn's scribble")
    hushed = write(player, "Tetsu is the champion")
    Note.objects.filter(pk=hushed.pk).update(secret=True)
    delete_note(member=gm, note=hushed, seen=hushed.stamp)
    a_secret_hook(gm, player)()
    an_npc(gm, other_player)()

    assert look(player).count('name="restore"') == 1
    assert "Delete 1 for good" in look(player)
    assert look(gm).count('name="restore"') == 5
    for item in Binned.objects.exclude(pk=own.pk):
        for button in ("restore", "destroy", "empty"):
            assert "That is no longer in the bin" in press(player, **{button: item.pk}) + look(player)

    press(player, empty=own.pk)
    assert Binned.objects.count() == 4
    assert Binned.objects.filter(pk=others.pk).exists()


def test_what_is_in_the_bin_is_on_no_other_page(gm, player, gm_client):
    bin_note(player, "Zanzibar", fighters=[approved(player)])
    fighters.delete_fighter(fighter=npc(gm.campaign, name="Zanzibar"))

    pages = walk(gm_client, gm.campaign, each=1, only="^(?!.*hooks)")

    assert [address for address, page in pages.items() if "Zanzibar" in page] == [f"/c/{gm.campaign_id}/bin/"]
    assert "Zanzibar" not in gm_client.get(reverse("hub:search", args=[gm.campaign_id]), {"q": "zanzi"}).text


def test_a_fight_waits_for_its_npc_to_be_restored_and_does_without_one_who_is_gone(gm, player, gm_client):
    a_prepared_fight(gm, player)()
    fighters.delete_fighter(fighter=Fighter.objects.get(is_npc=True))
    gorou, plan = Binned.objects.all()

    with pytest.raises(Refused, match="needs “Gorou”, which is in the bin too"):
        services.restore(binned=plan)
    press(gm, destroy=gorou.pk)
    services.restore(binned=plan)

    assert gm_client.get(Encounter.objects.get().get_absolute_url()).status_code == 200
    with pytest.raises(Refused, match="Gorou is no longer in play"):
        combat.begin(encounter=Encounter.objects.get(), by=gm.user)


def test_a_players_note_comes_back_without_a_word_of_the_binned_npc_that_it_was_linked_to(gm, player):
    note, gorou = write(player, "Old Tetsu"), npc(gm.campaign)
    note.fighters.add(gorou)
    delete_note(member=player, note=note, seen=note.stamp)
    fighters.delete_fighter(fighter=gorou)

    page = press(player, restore=Binned.objects.get(kind="Note").pk)

    assert "is back" in page
    assert "Gorou" not in page


def test_what_cannot_come_back_says_why_and_stays_in_the_bin(gm, player, monkeypatch):
    a_session_plan(gm, player)()
    a_session_plan(gm, player)
    homebrew(gm, player)()
    rewrite_rules(gm.campaign, groove(5))
    delete_npc(entry=on_roster(gm.campaign))
    monkeypatch.setattr(services, "MOST_NPCS", 0)
    before = every_row()

    for item, why in zip(Binned.objects.all(), ("roster is full", "newer homebrew", "taken its place"), strict=True):
        with pytest.raises(Refused, match=why):
            services.restore(binned=item)

    assert every_row() == before


def test_an_npc_who_has_fought_is_retired_and_not_deleted(gm, player):
    gorou = npc(gm.campaign)
    begun([approved(player)], [gorou])

    with pytest.raises(Refused, match="retire them instead"):
        fighters.delete_fighter(fighter=gorou)


def test_what_was_binned_before_an_upgrade_comes_back_after_it(gm):
    binned = bin_note(gm, "Old Tetsu")
    (row,) = binned.stored["rows"]["hub.note"]
    row["since_removed"] = row.pop("sessions")

    services.restore(binned=binned)

    assert Note.objects.get().sessions == []


def test_emptying_spares_what_came_in_after_the_page_was_opened(gm):
    *_, newest_seen, later = (bin_note(gm, title) for title in ("One", "Two", "Three"))

    press(gm, empty=newest_seen.pk)

    assert list(Binned.objects.all()) == [later]


def test_the_bin_takes_as_many_queries_however_full(gm, gm_client):
    url = reverse("hub:bin", args=[gm.campaign_id])

    assert_queries_bounded(7, lambda: gm_client.get(url), add=lambda number: bin_note(gm, f"Note {number}"))


@pytest.mark.django_db(transaction=True)
def test_two_taps_restore_once(gm):
    binned = bin_note(gm, "Old Tetsu")

    outcomes = at_once(lambda _: services.restore(binned=binned), [1, 2])

    assert sorted(type(each).__name__ for each in outcomes) == ["NoneType", "Refused"]
    assert Note.objects.count() == 1


def test_a_deleted_campaign_is_closed_to_everyone_until_its_gm_restores_it(gm, co_gm, player, gm_client, client):
    campaign, bin_page = gm.campaign, reverse("hub:deleted_campaigns")
    begun([approved(player)], [npc(campaign)])
    before = every_row()
    doors = [Invite.objects.create(campaign=campaign), switch_on(campaign=campaign)]
    delete = reverse("hub:delete_campaign", args=[campaign.pk])
    assert client_for(co_gm.user).post(delete).status_code == 403

    gm_client.post(delete, follow=True)

    binned = Binned.objects.get()
    assert all(campaign.name not in client.get(door.get_absolute_url(), follow=True).text for door in doors)
    for seat in (gm, co_gm, player):
        visitor = client_for(seat.user)
        assert visitor.get(campaign.get_absolute_url()).status_code == 404
        assert campaign.name not in visitor.get("/").text
        assert (campaign.name in visitor.get(bin_page).text) == (seat == gm)
    client_for(co_gm.user).post(bin_page, {"restore": binned.pk})
    assert not campaign.members.exists()

    assert gm_client.post(bin_page, {"restore": binned.pk}).url == campaign.get_absolute_url()
    assert every_row() | {"campaigns.Invite": []} == before


def test_housekeeping_clears_what_has_had_its_time(gm, player, outsider):
    begun([approved(player)], [npc(gm.campaign)])
    services.delete_campaign(by=gm)
    bin_note(outsider, "Old")
    recent = bin_note(outsider, "Recent")
    now = timezone.now()
    Binned.objects.update(deleted=now - timedelta(days=30))
    Binned.objects.filter(pk=recent.pk).update(deleted=now - timedelta(days=29))
    SpentKey.objects.update(spent=now - timedelta(days=30))
    key = SpentKey.objects.create(key=uuid4(), spent=now - timedelta(days=29))
    for name, days in (("expired", -1), ("current", 1)):
        Session.objects.create(session_key=name, expire_date=now + timedelta(days=days))

    tasks.delete_expired()
    connection.check_constraints()

    assert list(Binned.objects.all()) == [recent]
    assert list(Campaign.objects.all()) == [outsider.campaign]
    assert not Fighter.objects.exists()
    assert list(SpentKey.objects.all()) == [key]
    assert [each.pk for each in Session.objects.all()] == ["current"]
