"""Stored duels, the pages around them, and what they leave on a fighter."""

from uuid import uuid4

import pytest
from django.urls import reverse

from characters.rules.files import read_fighter
from characters.services.fighters import approve
from combat import engine, services
from combat.engine.bots import Bot, decide
from combat.engine.script import play, read_script
from combat.models import Encounter
from combat.services.console.correcting import typed_dice
from combat.services.history import script_of
from tests.characters.factories import approved, npc
from tests.characters.printing.test_printing import pages_of, squeezed
from tests.combat.roster.desk import on_roster
from tests.combat.scenes import begun, direct, do, orders, set_value
from tests.thrash_site.modules.switching import switch
from thrash_site.modules.blade_duel.rules.entering import Values
from thrash_site.modules.blade_duel.rules.settings import own_techniques
from thrash_site.modules.blade_duel.rules.sheet import PLUGIN
from thrash_site.modules.blade_duel.services import DuelEntrant, begin_duel, maintain

THUG = DuelEntrant("Thug", Values(health=119, ki=28, strength=2, strikes=4, guard=0, trained=False))


@pytest.fixture
def sora(campaign, player):
    switch(campaign, "blade-duel")
    return approved(player)


def duel(fighter, **values):
    return begin_duel(
        campaign=fighter.campaign, corners=[DuelEntrant(fighter, Values(**values)), THUG], by=None, seed="x"
    )


def won(fighter, **values):
    """Sora loses 10 Health and 10 Ki, and finishes the thug with a Draw Strike."""
    fight = duel(fighter, **values)
    orders(fight, "thug", own_dice=True)
    set_value(fight, "sora", "health", fight.state.fighters["sora"].health - 10)
    set_value(fight, "thug", "health", 1)
    do(fight, "sora", "declare:draw-strike")
    do(fight, "thug", "control", roll=1)
    do(fight, "sora", "control", roll=12)
    assert fight.is_over
    return fight


def now(fighter):
    fighter = type(fighter).objects.get(pk=fighter.pk)
    return fighter.health, fighter.ki, PLUGIN.chosen(fighter.build, fighter.rulebook).life


def url(name, campaign, *more):
    return reverse(f"blade_duel:{name}", args=[campaign.pk, *more])


def test_health_is_tripled_and_divided_back_and_undo_returns_it_with_the_weapons_life(sora, player_client):
    fight = won(sora)
    page = player_client.get(fight.get_absolute_url()).text

    assert engine.view(fight.state, engine.GM).fighter("sora").health == engine.Meter(98, 108)
    assert now(sora) == (33, 14, 19)
    assert all(words in page for words in ("10 Ki spent", "0 Ki spent", "Katana: 19 life", "Leaves with 33 Health"))
    assert play(read_script(script_of(fight))).state.fighters["sora"].health == 98
    assert player_client.get(reverse("combat:replay", args=[sora.campaign_id, fight.pk])).status_code == 200
    services.undo(encounter=fight, by=None)
    assert now(sora) == (36, 24, 20)
    do(fight, "sora", "control", roll=12)
    assert now(sora) == (33, 14, 19)
    assert duel(sora).state.fighters["sora"].health == 99


def test_undoing_a_duel_whose_wear_was_mended_leaves_later_wear_alone(sora):
    first = won(sora)
    maintain(fighter=sora, weapon="katana")
    won(sora)

    services.undo(encounter=first, by=None)

    assert now(sora)[2] == 19


def test_entered_pools_leave_the_sheet_alone_and_an_unused_weapon_does_not_wear(sora):
    won(sora, health=130, ki=1632)
    services.end(encounter=duel(sora), by=None)

    assert now(sora) == (36, 24, 19)


def test_a_weapon_breaks_and_is_mended_between_fights(campaign, player, player_client, gm_client):
    switch(campaign, "blade-duel")
    sora = approved(player, module_data={"blade-duel": {"worn": {"katana": 19}}})
    assert "katana breaks!" in gm_client.get(won(sora).get_absolute_url()).text
    again = {"once": uuid4(), "left-who": sora.pk, "right-who": npc(campaign).pk}
    assert "katana is broken" in gm_client.post(url("new", campaign), again).text

    fight = gm_client.post(url("new", campaign), again | {"left-weapon": "fists"})
    player_client.post(url("weapon", campaign, sora.pk), {"maintain": "katana"})
    assert (fight.status_code, now(sora)[2]) == (302, 0)
    services.end(encounter=Encounter.objects.live().get(), by=None)
    player_client.post(url("weapon", campaign, sora.pk), {"maintain": "katana"})
    assert now(sora)[2] == 20


def test_the_set_up_page_says_what_is_missing_and_counts_a_double_tap_once(campaign, sora, gm_client):
    form = {"once": uuid4(), "left-who": sora.pk, "right-who": "guest", "right-name": "<b>Ronin"}
    assert gm_client.post(url("new", campaign), form).text.count("Someone new needs this.") == 5
    assert "both corners" in gm_client.post(url("new", campaign), form | {"right-who": sora.pk}).text

    form |= {f"right-{name}": 5 for name in ("health", "ki", "strength", "strikes", "guard")}
    first, second = (gm_client.post(url("new", campaign), form) for _ in range(2))

    assert first.url == second.url == Encounter.objects.get().get_absolute_url()
    assert "<b>Ronin" not in gm_client.get(first.url).text


def test_the_gm_makes_changes_and_deletes_a_technique(campaign, sora, gm_client):
    page, art = url("techniques", campaign), {"once": uuid4(), "name": "Moon Cut", "timing": "strike", "cut": "none"}

    def stored():
        campaign.refresh_from_db()
        return own_techniques(campaign.rulebook)

    assert "does nothing yet" in gm_client.post(page, art).text
    assert "Only an opening" in gm_client.post(page, art | {"control": 2}).text
    assert "that name already" in gm_client.post(page, art | {"guard": 1, "name": "draw strike"}).text
    gm_client.post(page, art | {"guard": 1}), gm_client.post(page, art | {"guard": 1})
    (id,) = stored()
    gm_client.post(f"{page}?edit={id}", art | {"once": uuid4(), "timing": "opening", "control": 3, "ki": 4})
    assert stored()[id].summary == "Opening, 4 Ki: +3 control."
    fight = duel(type(sora).objects.get(pk=sora.pk))
    gm_client.post(page, {"delete": id})
    assert stored() == {}
    do(fight, "sora", f"declare:{id}")
    assert fight.state.fighters["sora"].ki == 20


def test_switching_off_hides_it_all_and_loses_nothing(campaign, sora, gm_client):
    switch(campaign, "blade-duel", techniques={"own-moon": {"name": "Moon Cut", "damage": 3}})
    gm_client.post(url("weapon", campaign, sora.pk), {"carry": "spear"}, follow=True)
    won(sora)
    running = duel(sora)
    switch(campaign, "blade-duel", on=False)

    assert "duel" not in gm_client.get(sora.get_absolute_url()).text.lower()
    assert gm_client.get(url("new", campaign)).status_code == 404
    do(running, "sora", "declare:proper")
    assert 'class="duel"' in gm_client.get(running.get_absolute_url()).text

    switch(campaign, "blade-duel")
    sheet = gm_client.get(sora.get_absolute_url()).text
    file = gm_client.get(reverse("characters:export", args=[campaign.pk, sora.pk, "json"])).content
    assert all(words in sheet for words in ("Moon Cut", "Life 19 of 20", "Duel Health 108"))
    assert PLUGIN.data(read_fighter(file).build).worn == {"spear": 1}


def test_the_console_sets_guard_and_corrects_a_d12(campaign, sora, gm_client):
    fight = duel(sora)
    do(fight, "sora", "declare:proper")
    drawer = reverse("combat:ruling", args=[campaign.pk, fight.pk, "thug"])
    assert "Initiative" not in gm_client.get(drawer).text
    gm_client.post(drawer, {"once": uuid4(), "gauge-guard": 4, "allow": "blade-duel:wound"})
    do(fight, "sora", "control", roll=1)
    (die,) = typed_dice(fight)

    gm_client.post(
        reverse("combat:correct_die", args=[campaign.pk, fight.pk]), {"once": uuid4(), "die": die.id, "face": 12}
    )

    fight.refresh_from_db()
    thug = engine.view(fight.state, engine.GM).fighter("thug")
    assert (fight.state.turn, thug.conditions, thug.gauges[1].value) == ("sora", ("Bleeding",), 4)


def test_a_roster_npc_duels_with_a_lent_sword_and_a_bots_help(campaign, sora):
    ronin = DuelEntrant(on_roster(campaign), Values(weapon="sword", ki=10), bot=Bot())
    fight = begin_duel(campaign=campaign, corners=[DuelEntrant(sora), ronin], by=None)
    _, key = fight.state.fighters

    assert fight.bots_due is not None
    assert fight.state.fighters[key].health == 3 * ronin.who.npc.entrant(key, fight.state.rules).sheet.health.total
    assert decide(fight.state, key).use == "draw-strike"


def test_wear_outlasts_a_rebuild_that_was_waiting(sora):
    sora.set_draft(sora.build.replace(name="Sora Reborn"))
    sora.save()
    won(sora)

    approve(fighter=sora, by=None, allow_problems=True)

    assert now(sora)[2] == 19


def test_an_ordinary_fight_knows_nothing_of_duels(campaign, sora):
    state = begun(sora, npc(campaign)).state

    assert (state.rules.modules, state.fighters["sora"].health) == ((), 36)


def test_veiled_health_stays_out_of_the_log_and_the_tally(campaign, sora, player_client, gm_client):
    fight = begin_duel(
        campaign=campaign, corners=[DuelEntrant(sora), DuelEntrant(npc(campaign), health_shown="bar")], by=None
    )
    direct(fight, engine.EndFight(winner="2"))

    assert "with 51 Health" in gm_client.get(fight.get_absolute_url()).text
    assert "with 51 Health" not in player_client.get(fight.get_absolute_url()).text


def test_the_builder_the_reference_and_the_printed_sheet_have_it(campaign, sora, gm_client):
    builder = gm_client.get(reverse("characters:build", args=[campaign.pk, npc(campaign).pk, "maneuvers"])).text
    rules = gm_client.get(reverse("hub:rule", args=[campaign.pk, "topics", "duelling-weapons"])).text
    pdf = gm_client.get(reverse("characters:pdf", args=[campaign.pk, sora.pk, "a4"])).content

    assert "20 attack points, bleeding" in builder
    assert "Giant Club" in rules
    assert "DRAININGSTRIKE" in "".join(map(squeezed, pages_of(pdf)))
