from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.rulebook import Options, core_rulebook
from characters.rules import review
from characters.rules.files import read_fighter, write_fighter
from characters.rules.ready import quick_start, quick_starts
from characters.services import fighters
from characters.services.hook_lines import sync_hooks
from combat import engine, services
from combat.lab.plans import LabPlan
from combat.models import LabRun
from tests.characters.factories import SORA, approved, draft, npc
from tests.characters.pages import fresh, url
from tests.characters.printing.test_printing import pages_of, squeezed
from tests.combat.roster.desk import on_roster, saved
from tests.combat.scenes import begun, do, in_order
from tests.thrash_site.modules.switching import switch
from thrash_site.modules.cinematic.rules.sheet import PLUGIN
from thrash_site.modules.cinematic.services import give

ROLES = ["hero", "big-guy", "archer", "scout", "scholar"]


@pytest.fixture(autouse=True)
def _on(request):
    if "campaign" in request.fixturenames:
        switch(request.getfixturevalue("campaign"), "cinematic")


def at(name, campaign, *arguments):
    return reverse(name, args=[campaign.pk, *arguments])


def own(fight, key):
    fight.refresh_from_db()
    return fight.state.fighters[key].modules["cinematic"]


@pytest.mark.parametrize(("level", "options"), [(1, {}), (4, {}), (2, {"no_ki": True})])
def test_the_five_roles_are_legal_and_come_with_the_module(level, options):
    rulebook = core_rulebook().with_options(Options(modules=["cinematic"], **options))

    assert [start.id for start in quick_starts(rulebook) if start not in quick_starts()] == ROLES
    assert not [problem for role in ROLES for problem in review(quick_start(role, rulebook, level), rulebook).problems]


def test_the_fighter_file_carries_the_module_and_its_gifts():
    build = PLUGIN.with_data(SORA, discount="die", named_weapons=["sword"])

    read = read_fighter(write_fighter(build, core_rulebook().with_modules(["cinematic"])))

    assert (read.build.module_data, read.rulebook.options.modules) == (build.module_data, ("cinematic",))


def test_the_gms_gifts_reach_the_sheet_the_pdf_and_the_fight(campaign, gm_client, player, player_client):
    sora, gorou = approved(player), npc(campaign)
    assert "Barnabas Okoro" in player_client.get(at("characters:new", campaign)).text

    gm_client.post(at("cinematic:gifts", campaign, sora.pk), {"discount": "chain", "on_counters": ["aim"]})
    assert "less than or equal to 99" in gm_client.post(at("cinematic:gifts", campaign, gorou.pk), {"grit": 100}).text
    gm_client.post(at("cinematic:gifts", campaign, gorou.pk), {"grit": 11})

    assert "mooks by degree. You pay 1 less." in player_client.get(url("sheet", sora)).text
    printed = "".join(map(squeezed, pages_of(player_client.get(url("pdf", sora, "a4")).content)))
    assert "FIREANDGRIT" in printed
    fight = begun(sora, gorou)
    assert (own(fight, "sora").discount, own(fight, "sora").on_counters) == ("chain", ("aim",))
    assert (own(fight, "sora").grit, own(fight, "gorou").grit) == (4, 11)


def test_the_gm_adds_a_tier_and_changes_its_grit(campaign, gm_client):
    tap = {"tier": "lieutenant", "once": uuid4()}
    gm_client.post(at("cinematic:enlist", campaign), tap), gm_client.post(at("cinematic:enlist", campaign), tap)
    entry = campaign.npcs.get()

    gm_client.post(at("cinematic:tier", campaign, entry.pk), {"tier": "lieutenant", "full_grit": 10})

    assert "<dt>Grit</dt><dd>10</dd>" in gm_client.get(at("combat:npcs", campaign)).text
    refused = gm_client.post(at("cinematic:tier", campaign, entry.pk), {"tier": "mook", "full_grit": 10})
    assert "That tier has no Grit" in refused.text


def test_any_npc_can_be_made_a_mook_and_unmade(campaign, gm_client):
    entry = on_roster(campaign)

    gm_client.post(at("cinematic:tier", campaign, entry.pk), {"tier": "mook"})
    assert saved(entry).npc.health == 1
    gm_client.post(at("cinematic:tier", campaign, entry.pk), {})

    assert saved(entry).npc.health is None


def test_the_ready_boss_is_prepared_once_and_tried_in_the_lab_with_a_tactic(campaign, gm_client, player):
    approved(player)
    tap = {"once": uuid4()}
    gm_client.post(at("cinematic:boss", campaign), tap), gm_client.post(at("cinematic:boss", campaign), tap)
    fight = campaign.encounters.get()
    assert (fight.seats.count(), campaign.npcs.count()) == (8, 3)
    asked = {"try-encounter": fight.pk, "try-strength": "contender", "try-fights": 100, "try-tactic": "cinematic:chip"}
    assert "Save Fire for a team finisher" in gm_client.get(at("combat:lab", campaign)).text

    assert (
        "follow no tactic"
        in gm_client.post(at("combat:lab_encounter", campaign), asked | {"try-strength": "rookie"}).text
    )
    gm_client.post(at("combat:lab_encounter", campaign), asked)

    [world] = LabPlan.model_validate(LabRun.objects.get().stored_plan).worlds
    state, _ = engine.start(engine.setup_from_json(world))
    assert [me.name for me in state.fighters.values() if me.modules["cinematic"].tactic == "chip"] == ["Sora"]


def convinced(campaign, gm_client, sora):
    fight = in_order(begun(sora, npc(campaign), name="The Bridge"), "sora", "gorou")
    do(fight, "sora", "conviction")
    assert "Sora calls on Conviction" in gm_client.get(fight.get_absolute_url()).text
    for _ in range(2):
        gm_client.post(at("cinematic:answer_plea", campaign, fight.pk, "sora"), {"do": "agree"})
    assert own(fight, "sora").fire == 4
    return fight


def test_losing_with_conviction_puts_a_hook_on_the_sheet_and_undo_takes_it_off(campaign, gm, gm_client, player):
    sora = approved(player, motivation_note="The old school")
    fight = convinced(campaign, gm_client, sora)

    do(fight, "sora", "surrender")
    hook = sora.hooks.get(kind="crisis-of-faith")
    assert (hook.premise, hook.secret) == ("Lost “The Bridge”, fighting for: The old school", False)
    assert "Crisis of Faith" in gm_client.get(url("sheet", sora)).text

    services.undo(encounter=fight, by=gm.user)
    assert not sora.hooks.filter(kind="crisis-of-faith")
    assert fresh(sora).build == sora.build


def test_a_crisis_that_the_sheet_cannot_take_waits_as_a_secret(campaign, gm_client, player):
    sora = approved(player)
    fight = convinced(campaign, gm_client, sora)
    fighters.start_rebuild(fighter=sora)

    do(fight, "sora", "surrender")

    assert sora.hooks.get(kind="crisis-of-faith").secret


def test_switching_off_hides_everything_and_loses_nothing(campaign, gm, gm_client, player):
    sora = approved(player)
    give(fighter=sora, discount="aim")
    do(convinced(campaign, gm_client, sora), "sora", "surrender")
    gm_client.post(at("cinematic:boss", campaign), {"once": uuid4()})
    hook, names = sora.hooks.get(kind="crisis-of-faith"), ("combat:npcs", "combat:add_npc", "combat:lab")
    pages = [url("sheet", sora), *(at(name, campaign) for name in names)]

    def shown():
        texts = (gm_client.get(page).text for page in pages)
        return [
            any(word in text for word in ("and Grit", "<dt>Grit", "Crisis of Faith", "Save Fire")) for text in texts
        ]

    switch(campaign, "cinematic", on=False)
    sync_hooks(fresh(sora))
    assert not any(shown())
    assert hook not in sora.hooks.seen_by(type(gm).objects.get(pk=gm.pk))
    assert gm_client.get(at("cinematic:gifts", campaign, sora.pk)).status_code == 404

    switch(campaign, "cinematic")
    assert all(shown())
    assert sora.hooks.get(pk=hook.pk).status == "open"
    assert PLUGIN.data(fresh(sora).build).discount == "aim"


@pytest.mark.parametrize("step", ["motivation", "attributes"])
def test_the_builder_points_to_the_rules(campaign, player, player_client, step):
    page = player_client.get(url("build", draft(player), step)).text

    assert ("topics/conviction" if step == "motivation" else "topics/team-attacks") in page
