"""Keeping the roster: adding, editing, copying and deleting."""

from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.rulebook import MoveEffect
from combat.npcs import move_lists
from combat.roster.forms import MOST_MOVES
from tests.combat.roster.desk import editor_of, filled_in, on_roster, saved, url


@pytest.fixture
def entry(campaign):
    return on_roster(campaign)


def add(client, campaign, pick, level=1, once=None):
    return client.post(url("add_npc", campaign), {"pick": pick, "level": level, "once": once or uuid4()})


def test_a_double_tap_adds_one_squad_at_the_level_asked_for(gm_client, campaign):
    key = uuid4()
    for _ in range(2):
        assert add(gm_client, campaign, "list:thug-minions", 3, key).status_code == 302
    thugs = campaign.npcs.get()
    assert thugs.npc == move_lists()["thug-minions"].npc(3)
    assert thugs.stored["format"] == "thrash-npc/1"


@pytest.mark.parametrize(("pick", "name"), [("villain:assassin", "Widow Vesper"), ("start:zoner", "Dr Ilse Aurora")])
def test_a_villain_or_a_quick_start_becomes_a_major_npc(gm_client, campaign, pick, name):
    add(gm_client, campaign, pick, 4)
    fighter = campaign.fighters.get()
    assert (fighter.name, fighter.is_npc, fighter.build.power_level) == (name, True, 4)
    assert fighter.get_absolute_url() in gm_client.get(url("npcs", campaign)).text


@pytest.mark.parametrize(("pick", "level"), [("list:dragon", 1), ("start:swordsman", 1), ("list:ninja", 6), ("\0", 1)])
def test_what_is_not_offered_is_not_added(gm_client, campaign, pick, level):
    assert add(gm_client, campaign, pick, level).context["form"].errors
    assert not campaign.npcs.exists()
    assert not campaign.fighters.exists()


@pytest.mark.parametrize("move_list", move_lists())
def test_the_editor_keeps_everything_that_it_was_not_asked_to_change(gm_client, campaign, move_list):
    entry = on_roster(campaign, move_list)
    assert gm_client.post(entry.get_absolute_url(), editor_of(entry)).status_code == 302
    without_keys = {"moves": {"__all__": {"key"}}}
    assert saved(entry).npc.model_dump(exclude=without_keys) == entry.npc.model_dump(exclude=without_keys)


def test_the_gm_changes_numbers_and_effects_and_removes_a_move(gm_client, entry):
    changes = {"name": "Sensei", "health": 99, "ap": 5, "notes": "Limps.", "m0-damage": 9, "m0-knock-back": 2}
    gm_client.post(entry.get_absolute_url(), editor_of(entry) | changes | {"m1-remove": "on", "m1-av": "junk"})
    after = saved(entry)
    assert (after.name, after.npc.health, after.npc.ap, after.notes) == ("Sensei", 99, 5, "Limps.")
    assert (after.npc.moves[0].damage, after.npc.moves[0].effects) == (9, {MoveEffect.KNOCK_BACK: 2})
    assert [move.name for move in after.npc.moves[:2]] == ["Reverse Punch", "Crane Takes Flight"]


@pytest.mark.parametrize(("shift", "av"), [("on", 15), ("", 13)])
def test_a_new_level_scales_the_moves_unless_told_not_to(gm_client, entry, shift, av):
    gm_client.post(entry.get_absolute_url(), editor_of(entry) | {"level": 5, "shift": shift})
    assert (saved(entry).npc.level, saved(entry).npc.moves[0].av) == (5, av)


@pytest.mark.parametrize(
    ("field", "typed", "error"),
    [
        ("name", "", "Give them a name."),
        ("health", "9" * 30, "less than or equal to 9999"),
        ("notes", "a\0", "Null characters"),
        ("m0-av", "", "Give it an AV."),
        ("m0-strikes", "500", "less than or equal to 10"),
        ("m0-kind", "dance", "Select a valid choice"),
        ("m1-name", "reverse punch", "Another move has this name."),
        ("m6-dodge", "", "it does not say what it defends against"),
        ("moves", "9999", "This page is out of date."),
    ],
)
def test_a_mistake_is_explained_and_nothing_typed_is_lost(gm_client, entry, field, typed, error):
    page = gm_client.post(entry.get_absolute_url(), editor_of(entry) | {"ap": 42, field: typed}).text
    assert error in page
    assert 'value="42"' in page
    assert saved(entry).npc == entry.npc


def test_a_full_move_list_can_be_saved_but_not_added_to(gm_client, campaign, entry):
    jabs = tuple(entry.npc.moves[0].model_copy(update={"name": f"Jab {n}"}) for n in range(MOST_MOVES))
    full = on_roster(campaign, moves=jabs)
    page, data = full.get_absolute_url(), editor_of(full)
    assert f"at most {MOST_MOVES} moves" in gm_client.post(page, data | {"add": "attack"}).text
    gm_client.post(page, data | {"name": "Jabber"})
    assert (saved(full).name, len(saved(full).npc.moves)) == ("Jabber", MOST_MOVES)


def test_a_second_tab_is_shown_the_first_tabs_change_before_it_can_replace_it(gm_client, entry):
    page, opened = entry.get_absolute_url(), editor_of(entry)
    for _ in range(2):  # a double tap is no clash
        assert gm_client.post(page, opened | {"m0-name": "Laptop Punch"}).status_code == 302

    clash = gm_client.post(page, opened | {"m0-name": "Phone Punch"})
    assert all(text in clash.text for text in ("changed elsewhere", "Laptop Punch", 'value="Phone Punch"'))
    assert saved(entry).npc.moves[0].name == "Laptop Punch"

    gm_client.post(page, filled_in(clash.context["form"]))
    assert saved(entry).npc.moves[0].name == "Phone Punch"


def test_a_copy_outlives_the_original(gm_client, campaign, entry):
    gm_client.post(url("copy_npc", campaign, entry.pk), {"once": uuid4()})
    gm_client.post(url("delete_npc", campaign, entry.pk))
    copy = campaign.npcs.get()
    assert (copy.name, copy.npc.moves) == ("Black Belt II", entry.npc.moves)


def test_a_player_is_sent_nothing_of_the_roster(gm_client, player_client, campaign):
    entry = on_roster(campaign, name="Secret Sensei", notes="Is Sora's father")
    add(gm_client, campaign, "villain:assassin")
    roster = url("npcs", campaign)
    linking = [url("fights", campaign), reverse("characters:roster", args=[campaign.pk])]
    others = [roster, entry.get_absolute_url(), url("new", campaign), reverse("characters:new", args=[campaign.pk])]
    for page in (*linking, *others):
        sent = player_client.get(page).text
        assert not [text for text in ("Secret Sensei", "father", "Vesper", f'href="{roster}') if text in sent], page
    assert all(f'href="{roster}"' in gm_client.get(page).text for page in linking)


def test_the_editor_shows_a_changed_move_at_the_next_visit(gm_client, entry):
    address = entry.get_absolute_url()
    assert 'name="m0-ap" value="77"' not in gm_client.get(address).text

    gm_client.post(address, editor_of(entry) | {"m0-ap": 77})

    assert 'name="m0-ap" value="77"' in gm_client.get(address).text
