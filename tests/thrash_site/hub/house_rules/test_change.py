import pytest

from campaigns.rulebook import SECTIONS, HouseRules, MoveEffect, core_rulebook
from characters.models import Fighter
from tests.cast import at_once
from tests.characters.factories import approved, npc
from tests.thrash_site.hub.house_rules.desk import set_house_rules
from thrash_site.hub.house_rules import services
from thrash_site.hub.house_rules.forms import EntryForm


def test_the_gm_sees_whose_punch_changes_and_then_sheets_follow(tab, campaign, player):
    sora = approved(player)
    npc(campaign)
    editor = tab("change_rule", "maneuvers", "punch")
    assert "Book: 4 + Strength ÷ 2" in editor.text

    editor.send(damage="6 + strength/2")
    impacts = {
        each.fighter.name: list(map(str, each.differences)) for each in editor.response.context["preview"].fighters
    }
    assert impacts == {"Sora": ["Punch damage: 6 → 8", "Two Step damage: 6/7 → 8/7"], "Gorou": ["Punch damage: 7 → 9"]}
    assert campaign.house_rules == HouseRules()

    editor.confirm()
    assert campaign.house_rules.entries == {"maneuvers": {"punch": {"damage": "6 + Strength ÷ 2"}}}
    assert Fighter.objects.get(pk=sora.pk).sheet.moves["punch"].damage.total == 8

    tab("remove_rule", "maneuvers", "punch").confirm()
    assert Fighter.objects.get(pk=sora.pk).sheet.moves["punch"].damage.total == 6


@pytest.mark.parametrize("section", SECTIONS)
def test_an_editor_left_untouched_changes_nothing(section):
    rulebook = core_rulebook()
    for entry in rulebook.section(section).values():
        shown = EntryForm(None, rulebook=rulebook, section=section, entry=entry)
        sent = {field.name: field.value() for field in shown if field.value() is not None}
        form = EntryForm(sent, rulebook=rulebook, section=section, entry=entry)
        assert form.is_valid(), (entry.id, form.errors)
        assert HouseRules().with_entry(section, form.entry) == HouseRules(), entry.id


def test_effects_upgrades_combo_sizes_levels_and_prices_can_all_be_changed(tab, campaign):
    tab("change_rule", "maneuvers", "hurl").save(**{"effects__knock-down": [], "effects__knock-back": "2"})
    tab("change_rule", "upgrades", "accurate").save(changes__0__av=3)
    tab("change_rule", "maneuvers", "combo").save(combo__holds__3="", combo__holds__7=13, combo__most_grapples="")
    tab("change_rule", "levels", "1").save(specials=4)
    tab("change_rule", "numbers", "price-super").save(value=5)

    rules = campaign.rulebook
    assert {effect: str(n) for effect, n in rules.maneuvers["hurl"].effects.items()} == {MoveEffect.KNOCK_BACK: "2"}
    assert rules.upgrades["accurate"].changes[0].av == 3
    assert rules.maneuvers["combo"].combo.holds == {4: 7, 5: 9, 6: 11, 7: 13}
    assert rules.maneuvers["combo"].combo.most_grapples is None
    assert (rules.levels[1].specials, rules.number("price-super")) == (4, 5)
    assert "Action Value:</span> +2 → <strong>+3" in tab("house_rules").text

    tab("reset_rules").confirm()
    assert campaign.house_rules == HouseRules()


@pytest.mark.parametrize(
    ("section", "id", "field", "typed", "error"),
    [
        ("maneuvers", "punch", "damage", "4 + muscle", "“muscle” is not an attribute"),
        ("maneuvers", "punch", "damage", "", "required"),
        ("maneuvers", "punch", "damage", "+".join("1" * 50), "Write a number"),
        ("maneuvers", "punch", "ap", "9" * 30, "The most is 999."),
        ("maneuvers", "punch", "ap", "-1", "The least is 0."),
        ("maneuvers", "punch", "summary", "a\x00b", "Null"),
        ("maneuvers", "punch", "name", "kick", "There is already a Kick."),
        ("maneuvers", "punch", "name", "x" * 61, "Keep it to 60 characters."),
        ("upgrades", "accurate", "changes__0__av", "1000", "The most is 999."),
        ("numbers", "points-destiny", "value", "0", "Must be at least 1."),
        ("derived", "force", "formula", "finesse + 1", "May use only attributes and techniques."),
    ],
)
def test_a_mistake_is_shown_beside_its_field_and_stays_typed(tab, section, id, field, typed, error):
    editor = tab("change_rule", section, id).send(**{field: typed})

    assert error in editor.errors[field][0]
    assert editor.inputs[field] == [typed]


def test_a_ban_names_who_becomes_illegal_and_can_be_lifted(tab, campaign, player):
    approved(player)
    ban = tab("ban_rule", "maneuvers", "dive-kick")
    assert "Becomes illegal" in ban.text
    assert "The GM has banned Dive Kick." in ban.text

    ban.confirm()
    assert campaign.rulebook.banned == {"maneuvers/dive-kick"}
    lift = tab("allow_rule", "maneuvers", "dive-kick")
    assert "No longer a problem" in lift.text
    lift.confirm()
    assert not campaign.rulebook.banned


def test_the_campaigns_own_groove_cannot_be_banned(tab, campaign):
    assert "Pick another in Settings" in tab("ban_rule", "grooves", "classic").confirm().text
    assert not campaign.rulebook.banned


def test_a_change_to_ex_shows_on_the_move_that_has_it(tab, player):
    approved(player, maneuvers=[{"id": "dive-kick", "upgrades": ["ex"]}])

    assert "Dive Kick with EX" in tab("change_rule", "upgrades", "ex").send(changes__0__damage=7).text


def test_two_tabs_on_different_entries_both_count(tab, campaign):
    punch, kick = (tab("change_rule", "maneuvers", id).send(ap=1) for id in ("punch", "kick"))
    punch.confirm()
    kick.confirm()

    assert campaign.house_rules.entries == {"maneuvers": {"punch": {"ap": 1}, "kick": {"ap": 1}}}


def test_changes_at_the_same_instant_all_count(transactional_db, campaign):
    def ban(id):
        amendment = services.Amendment.to_entry("traits", id, lambda house: house.with_ban("traits", id, banned=True))
        services.amend(campaign=campaign, amendment=amendment, version=services.version_of(campaign, ("traits", id)))

    assert at_once(ban, ["spot", "lore", "ally", "poverty"]) == [None] * 4
    campaign.refresh_from_db()
    assert len(campaign.rulebook.banned) == 4


@pytest.mark.parametrize("has_reviewed", [False, True])
def test_a_tab_that_is_behind_on_its_entry_is_told_and_keeps_what_was_typed(tab, campaign, has_reviewed):
    old = tab("change_rule", "maneuvers", "punch")
    if has_reviewed:
        old.send(ki=2)
    tab("change_rule", "maneuvers", "punch").save(ap=1)

    assert "changed in another tab" in (old.confirm() if has_reviewed else old.send(ki=2)).text
    assert campaign.house_rules.entries["maneuvers"]["punch"] == {"ap": 1}
    assert "AP:</span> 1 → <strong>2" in old.send().text
    old.confirm()
    assert campaign.house_rules.entries["maneuvers"]["punch"] == {"ki": 2}


def test_a_saved_change_is_published_and_a_preview_is_not(tab, campaign, monkeypatch):
    published = []
    monkeypatch.setattr("thrash_site.live.publish", published.append)
    editor = tab("change_rule", "maneuvers", "punch").send(ap=1)
    assert published == []

    editor.confirm()
    assert published == [campaign.topic]


def test_keep_editing_goes_back_with_everything_typed(tab, campaign):
    set_house_rules(campaign, maneuvers={"punch": {"ap": 1}})

    editor = tab("change_rule", "maneuvers", "punch").send(ki=3).send(step="edit")

    assert (editor.inputs["ap"], editor.inputs["ki"]) == (["1"], ["3"])
    assert "Review" in editor.text
