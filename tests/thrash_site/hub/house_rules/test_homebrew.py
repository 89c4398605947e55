import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.rulebook import FighterEffect, HouseRules, MoveEffect
from campaigns.rulebook.homebrew import BLANKS, new_id
from campaigns.services import add_homebrew
from characters.models import Fighter
from characters.rules import review
from combat import engine
from tests.characters.factories import SORA, approved, npc
from tests.thrash_site.hub.house_rules.desk import DRAGON_FANG, set_house_rules

FANG = "house-dragon-fang"


@pytest.mark.parametrize("kind", BLANKS)
def test_every_kind_can_be_made_from_a_name_and_a_line_then_edited_and_deleted(tab, campaign, kind):
    section = BLANKS[kind].section
    tab("new_rule", kind).save(name="Ryū <&>", summary="Ours.")
    assert "Ryū &lt;&amp;&gt;" in tab("rule", section, "house-ryu").text

    tab("change_rule", section, "house-ryu").save(name="Tora")
    assert campaign.rulebook.section(section)["house-ryu"].name == "Tora"

    tab("ban_rule", section, "house-ryu").confirm()
    tab("remove_rule", section, "house-ryu").confirm()
    assert campaign.house_rules == HouseRules()


def test_homebrew_works_on_a_sheet_like_the_rest(tab, player):
    tab("new_rule", "attack").save(name="Dragon Fang", summary="A bite.", ap=3, **{"effects__knock-down": "on"})
    tab("new_rule", "upgrade").save(name="Venom", summary="It stings.", changes__0__damage=2)
    tab("new_rule", "edge").save(name="Scales", summary="Tough.", **{"effects__body-hardening": 2})

    sora = approved(player, maneuvers=[{"id": FANG, "upgrades": ["house-venom"]}], traits=[{"id": "house-scales"}])

    fang = sora.sheet.moves[FANG]
    assert (fang.ap.total, fang.av.total, fang.damage.total, fang.effects) == (3, 8, 8, {MoveEffect.KNOCK_DOWN: 1})
    assert sora.sheet.effect(FighterEffect.BODY_HARDENING) == 2
    assert review(sora.build, sora.rulebook).problems == ()


def test_homebrew_made_in_the_editor_lands_in_a_fight(tab, campaign, player):
    tab("new_rule", "attack").save(name="Dragon Fang", summary="A bite.", ap=3, **{"effects__knock-down": "on"})
    sheets = {"sora": approved(player, maneuvers=[{"id": FANG}]).sheet, "gorou": npc(campaign).sheet}
    orders = engine.Orders(defense="take", own_dice=True)
    cast = tuple(engine.Entrant(key, sheet, orders=orders) for key, sheet in sheets.items())
    state, _ = engine.start(engine.Setup("seed", engine.Rules.of(campaign.rulebook), cast))
    for key, face in (("sora", 6), ("gorou", 1)):
        roll = next(choice for choice in engine.choices(state, key) if choice.legal and choice.dice)
        state, _ = engine.apply(state, roll.act(dice={roll.dice[0].name: face}))

    fang = next(choice for choice in engine.choices(state, "sora") if choice.action.use == FANG)
    state, _ = engine.apply(state, fang.act(on="gorou"))

    assert (state.fighters["gorou"].health, state.fighters["gorou"].prone) == (51 - 6, True)


def test_the_gm_hears_before_saving_that_a_fight_could_not_play_it(tab):
    editor = tab("new_rule", "defense").send(name="Shrug", summary="Whatever.")
    assert "cannot play" not in editor.text

    assert "it does not say what it defends against" in editor.send(effects__dodge=[]).text


def test_the_meter_works_on_half_a_form_and_warns_without_forbidding(tab, campaign):
    assert "4 over" in tab("new_rule", "attack").send(step="meter", damage="32 + strength/2").text

    tab("new_rule", "attack").save(name="Dragon Fang", summary="A bite.", damage="32 + strength/2")
    assert FANG in campaign.rulebook.maneuvers


def test_a_copy_starts_from_the_original_and_leaves_it_alone(tab, campaign):
    tab("copy_rule", "grooves", "rage").save(super_limit=20)

    copy, rage = campaign.rulebook.grooves["house-rage-ii"], campaign.rulebook.grooves["rage"]
    assert (copy.foci, copy.traits, copy.super_limit, rage.super_limit) == (rage.foci, rage.traits, 20, 10)


def test_a_groove_sets_the_foci_or_leaves_them_to_players_but_not_both(tab, campaign):
    editor = tab("new_rule", "groove").send(name="Turbo", summary="Fast.", foci__0="rage", foci__2="rage")
    assert "Untick this" in editor.errors["foci__own"][0]

    editor.save(foci__own=[])
    assert campaign.rulebook.grooves["house-turbo"].foci == ("rage", "rage")


def test_names_with_no_latin_letters_get_ids_of_their_own(tab, campaign):
    names = ("竜", "虎", "Клык II", "Удар II", "!", "?")
    for name in names:
        tab("new_rule", "skill").save(name=name, summary="Ours.")

    in_any_campaign = {new_id(name, taken=()) for name in names}
    assert campaign.house_rules.entries["traits"].keys() == in_any_campaign
    assert len(in_any_campaign) == len(names)


def test_a_homebrew_groove_can_be_the_campaigns_and_then_cannot_be_deleted(tab, campaign, gm_client):
    tab("new_rule", "groove").save(name="Turbo", summary="Fast.", ap_gain=4)
    url = reverse("hub:settings", args=[campaign.pk])
    form = gm_client.get(url).context["form"]
    gm_client.post(url, {f.name: f.value() for f in form if f.value() is not None} | {"groove": "house-turbo"})

    assert "used by the campaign as its groove" in tab("remove_rule", "grooves", "house-turbo").confirm().text
    assert campaign.options.groove == "house-turbo"


def test_an_entry_in_use_cannot_be_deleted_and_the_refusal_names_everyone(tab, campaign, player):
    set_house_rules(campaign, maneuvers={FANG: DRAGON_FANG})
    delete = tab("remove_rule", "maneuvers", FANG)
    tab("new_rule", "groove").save(name="Wyrm", summary="Teeth for all.", maneuvers=[FANG])
    with_fang = {"maneuvers": [{"id": FANG}]}
    npc(campaign, name="Boss", **with_fang)
    retired, rebuilding = approved(player, name="Old Sora", **with_fang), approved(player)
    Fighter.objects.filter(pk=retired.pk).update(retired=timezone.now())
    Fighter.objects.filter(pk=rebuilding.pk).update(stored_rebuild=SORA.replace(**with_fang).as_json())

    assert "it is used by Boss, Old Sora (retired), Sora and the entry Wyrm." in delete.confirm().text
    assert FANG in campaign.rulebook.maneuvers


def test_a_flaw_that_was_bought_off_is_still_in_use(tab, campaign, player):
    tab("new_rule", "flaw").save(name="Cursed", summary="Unlucky.")
    sora = approved(player)
    Fighter.objects.filter(pk=sora.pk).update(
        stored_build=SORA.replace(advances=[{"buy_off": "house-cursed"}]).as_json()
    )

    assert "it is used by Sora." in tab("remove_rule", "traits", "house-cursed").text


def test_a_files_homebrew_is_added_but_replaces_nothing(campaign):
    set_house_rules(campaign, maneuvers={FANG: DRAGON_FANG})
    theirs = {FANG: DRAGON_FANG | {"damage": 99}, "claw": DRAGON_FANG | {"name": "Claw"}, "punch": {"ap": 1}}

    campaign = add_homebrew(campaign=campaign, house=HouseRules(entries={"maneuvers": theirs}, banned=["traits/spot"]))

    assert campaign.house_rules == HouseRules(entries={"maneuvers": {FANG: DRAGON_FANG, "claw": theirs["claw"]}})


def test_dropping_every_house_rule_keeps_only_the_homebrew_in_use(tab, campaign, player):
    venom = {"name": "Venom", "summary": "It stings.", "changes": [{"fits": {"ids": ["house-claw"]}}]}
    moves = {id: DRAGON_FANG | {"name": id} for id in (FANG, "house-claw", "house-tail")} | {"punch": {"ap": 1}}
    set_house_rules(campaign, maneuvers=moves, upgrades={"house-venom": venom}, banned=["traits/spot"])
    approved(player, maneuvers=[{"id": FANG, "upgrades": ["house-venom"]}])

    page = tab("reset_rules")
    assert f"so it stays: <strong>house-claw, {FANG}, Venom</strong>" in page.text
    page.confirm()

    assert campaign.house_rules.refs == {f"maneuvers/{FANG}", "maneuvers/house-claw", "upgrades/house-venom"}
    assert campaign.house_rules.banned == ()
    assert campaign.binned.get().title == "house-tail"
