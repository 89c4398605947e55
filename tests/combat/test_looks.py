"""Looks in fights and tournaments: they follow changes, tell copies apart, travel, and keep the GM's secrets."""

import re

import pytest
from django.urls import reverse

from campaigns import bin
from campaigns.models import Binned
from characters.art import figure_url
from characters.art.pictures import sign, unsign
from characters.figures import Look
from characters.figures.choosing import palette_swap
from characters.rules.look_changes import choose
from characters.services.looks import change_look
from combat import services
from combat.big_screen.services import switch_on
from combat.engine import gm_actions as gm
from combat.floor.stages import stages
from combat.models import Seat, TournamentEntrant
from combat.roster import services as roster
from combat.services import FighterPick
from combat.services.npc_seats import NpcPick
from tests.cast import make_user
from tests.characters.factories import npc
from tests.characters.pages import fresh
from tests.combat.console.desk import bring_in
from tests.combat.pages import HTMX, url
from tests.combat.roster.desk import on_roster, saved
from tests.combat.scenes import begun, direct, in_order
from tests.combat.tournaments.organiser import announced, board
from tests.thrash_site.hub.transfer.luggage import exported, imported


@pytest.fixture
def ninja(campaign):
    return on_roster(campaign, "ninja")


@pytest.fixture
def sent(client, player_client, campaign):
    """All that a player and the TV are sent of a fight."""
    token = switch_on(campaign=campaign).token

    def read(fight):
        pages = [player_client.get(url(name, fight)) for name in ("fight", "stream", "log")]
        pages += [client.get(reverse(f"big_screen:{name}", args=[token])) for name in ("screen", "stream")]
        return "".join(page.text for page in pages)

    return read


def looks_in(text):
    return {unsign(signed) for signed in re.findall(r"/art/\w+/([\w.-]+:[\w-]+)/", text)}


def against(sora, *npcs, picks=(), stage=""):
    plan = services.prepare(campaign=sora.campaign, picks=[FighterPick(sora, 1), *picks], npcs=npcs, stage=stage)
    return in_order(services.begin(encounter=plan, by=None), "sora")


def test_a_running_fight_follows_a_new_look(sora, ninja, gm_client, sent):
    fight = against(sora, NpcPick(ninja, 2))

    change_look(fighter=sora, change=choose(main="#010203"))
    gm_client.post(reverse("combat:npc_look", args=[ninja.campaign_id, ninja.pk]), {"weapon": "whip"}, headers=HTMX)

    assert looks_in(sent(fight)) == {fresh(sora).look, saved(ninja).look}
    assert (fresh(sora).look.main, saved(ninja).look.weapon, saved(ninja).revision) == (
        "#010203",
        "whip",
        ninja.revision,
    )


def test_copies_of_an_npc_are_palette_swaps_even_if_its_name_ends_in_a_number(campaign, sora, ninja, sent):
    unit = on_roster(campaign, name="Unit 9")

    fight = against(sora, NpcPick(ninja, 2, count=3), NpcPick(unit, 2))

    assert looks_in(sent(fight)) == {sora.look, unit.look, *(palette_swap(ninja.look, n) for n in range(3))}


@pytest.mark.parametrize("stage", ["", next(iter(stages()))])
def test_a_hidden_npcs_look_is_in_no_byte_until_they_are_seen(campaign, sora, gorou, ninja, gm_client, sent, stage):
    boss = npc(campaign, name="Nightshade", look={"main": "#0a0b0c"})
    hidden = FighterPick(boss, 2, hidden=True)
    fight = against(sora, NpcPick(ninja, 2, count=2, hidden=True), picks=[FighterPick(gorou, 2), hidden], stage=stage)
    before = sent(fight)
    change_look(fighter=boss, change=choose(main="#0d0e0f"))
    after = sent(fight)

    assert looks_in(before + after) == {sora.look, gorou.look}
    assert not re.search("0a0b0c|0d0e0f", before + after)
    assert fresh(boss).look in looks_in(gm_client.get(url("fight", fight)).text)
    direct(fight, gm.Hide(on="nightshade", hidden=False))
    assert looks_in(sent(fight)) == {sora.look, gorou.look, fresh(boss).look}


def test_the_first_copy_to_be_seen_wears_the_first_colours(sora, gorou, ninja, gm_client, sent):
    fight = in_order(begun(sora, gorou), "sora", "gorou")
    bring_in(gm_client, fight, ninja, shown="hidden", count=5)
    keys = list(fight.state.fighters)

    for swap, key in enumerate((keys[-1], keys[-3])):
        direct(fight, gm.Hide(on=key, hidden=False))
        copies = {palette_swap(ninja.look, n) for n in range(swap + 1)}
        assert looks_in(sent(fight)) == {sora.look, gorou.look, *copies}


def test_a_guess_at_a_hidden_look_is_answered_like_a_guess_at_nobodys(campaign, sora, player_client):
    boss = npc(campaign, name="Nightshade")
    begun(sora, FighterPick(boss, 2, hidden=True))

    def answer(look):
        guess = f"{sign(look).partition(':')[0]}:{sign(sora.look).partition(':')[2]}"
        response = player_client.get(figure_url(look).replace(sign(look), guess))
        return response.status_code, len(response.content)

    assert answer(boss.look) == answer(Look(main="#0a0b0c"))
    assert answer(boss.look)[0] == 404


@pytest.mark.parametrize("stored_by_the_first_release", [False, True])
def test_a_fight_that_is_over_does_not_show_an_npcs_next_look(sora, ninja, sent, stored_by_the_first_release):
    fight = against(sora, NpcPick(ninja, 2))
    services.end(encounter=fight, by=None, winner="1")
    if stored_by_the_first_release:
        Seat.objects.update(stored_look=None)

    roster.change_npc_look(entry=ninja, change=choose(main="#0a0b0c"))

    assert looks_in(sent(fight)) == {sora.look, ninja.look}


def test_a_bracket_follows_an_npcs_look_and_keeps_it_when_they_are_deleted(sora, ninja, player_client):
    cup = announced(sora, ninja)
    roster.change_npc_look(entry=ninja, change=choose(build="giant"))
    giant = saved(ninja).look

    roster.delete_npc(entry=ninja)

    assert looks_in(player_client.get(cup.get_absolute_url()).text) == {sora.look, giant}
    assert board(cup).entrants[2].look.build == "giant"


def test_an_npc_keeps_its_look_when_renamed_copied_or_binned(campaign, ninja):
    renamed = on_roster(campaign, "ninja", name="Kage")
    assert renamed.look == roster.copy_npc(entry=ninja).look == ninja.look

    roster.delete_npc(entry=renamed)
    bin.restore_rows(Binned.objects.get())

    assert saved(renamed).look == ninja.look


def test_looks_travel_in_an_export(campaign, sora, ninja):
    change_look(fighter=sora, change=choose(main="#010203"))
    roster.change_npc_look(entry=ninja, change=choose(main="#0a0b0c"))
    sora, ninja = fresh(sora), saved(ninja)
    against(sora, NpcPick(ninja, 2)), announced(sora, ninja)

    there = imported(exported(campaign), make_user("Nia"))

    seats = Seat.objects.filter(encounter__campaign=there)
    entrants = TournamentEntrant.objects.filter(tournament__campaign=there)
    assert [there.fighters.get().look, there.npcs.get().look] == [sora.look, ninja.look]
    assert [each.stored_look["main"] for each in (*seats, *entrants)] == ["#010203", "#0a0b0c"] * 2
