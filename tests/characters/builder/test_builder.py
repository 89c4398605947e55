from typing import get_args
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.services import change_settings
from characters.builder.steps import STEPS
from characters.rules.commands import AnyCommand, text_digest
from tests.characters.factories import GOROU, SORA, approved, draft, npc
from tests.characters.pages import command, fresh, told, url


def test_a_rank_updates_the_budget_the_derived_values_and_the_problems(player, player_client):
    sora = draft(player)

    page = command(player_client, sora, "rank", name="will", rank=5).text

    assert fresh(sora).sheet.health.total == 39
    assert "Stamina 4 × 6 + Will 5 × 3" in page
    assert "1 attribute point too many: 26 of 25." in page


def test_taking_a_move_leads_to_naming_it(player, player_client):
    gorou = draft(player, GOROU)

    response = command(player_client, gorou, "take", id="hurl")
    command(player_client, gorou, "write", field="move:hurl", value="  Bon Voyage ")

    assert response.headers["HX-Redirect"].endswith("?move=hurl")
    assert fresh(gorou).sheet.moves["hurl"].name == "Bon Voyage"


def test_a_command_sent_twice_with_one_key_counts_once(player, player_client):
    gorou, key = draft(player, GOROU), uuid4()

    for _ in range(2):
        command(player_client, gorou, "add-trait", id="science", once=key)

    assert [trait.id for trait in fresh(gorou).build.traits].count("science") == 1


def test_a_combo_is_shaped_with_templates_on_its_parts(player, player_client):
    sora = draft(player)

    command(
        player_client, sora, "shape", key="combo", ap=4, part0="kick", with0="heavy-strike", part1="", part2="sweep"
    )

    combo = fresh(sora).sheet.moves["combo"]
    assert (combo.ap.total, [(hit.key, hit.damage.total) for hit in combo.hits]) == (4, [("kick", 10), ("sweep", 6)])


def test_an_upgrade_shows_its_before_and_after(player, player_client):
    page = player_client.get(url("build", draft(player), "maneuvers"), {"move": "ki-blast"})

    offers = {offer.entry.id: [str(each) for each in offer.differences] for offer in page.context["upgrade_offers"]}
    assert offers["homing"] == ["Sky Lantern AV: 10 → 12"]
    assert offers["powerful-blast"] == ["Sky Lantern damage: 10 → 14", "Sky Lantern Ki: 5 → 10"]
    assert "powerful" not in offers


def test_each_move_that_cannot_be_taken_now_says_why(player, player_client):
    page = player_client.get(url("build", draft(player, GOROU), "maneuvers"))

    why_not = {offer.entry.id: offer.why_not for *_, offers in page.context["shelves"] for offer in offers}
    assert why_not["hurl"] is None
    assert why_not["ki-blast"] == "Ki Blast needs Focus 1."
    assert why_not["super-combo"] == "No supers left."
    assert "katana" not in why_not


def test_an_older_page_does_not_undo_an_edit_to_something_else(player, player_client):
    sora = draft(player)
    command(player_client, sora, "write", field="history", value="From the laptop", was=text_digest(""))

    command(player_client, sora, "write", field="look", value="From the phone", was=text_digest(""))

    profile = fresh(sora).build.profile
    assert (profile.history, profile.look) == ("From the laptop", "From the phone")


def test_replacing_a_choice_that_the_page_never_showed_says_so(player, player_client):
    sora = draft(player)
    assert "another device" not in told(command(player_client, sora, "rank", name="will", rank=2, was=4))

    assert "Will had been set to 2 on another device" in told(
        command(player_client, sora, "rank", name="will", rank=3, was=4)
    )


@pytest.mark.parametrize(
    ("value", "why"), [("", "needs a name"), ("x" * 81, "the most is 80 characters"), ("a\0b", "cannot be saved")]
)
def test_text_that_cannot_be_saved_stays_in_its_field_with_the_reason(player, player_client, value, why):
    sora = draft(player)

    page = command(player_client, sora, "write", field="name", value=value).text

    assert why in page
    assert f'value="{value}"' in page
    assert fresh(sora).name == "Sora"


def test_approval_locks_numbers_but_not_words(player, player_client):
    sora = approved(player)

    refusal = command(player_client, sora, "rank", name="kick", rank=8)
    command(player_client, sora, "write", field="move:kick", value="Axe Heel")
    command(player_client, sora, "write", field="trait:dangerous-rival:0", value="Her aunt")

    assert "is approved, so that is locked" in told(refusal)
    assert (fresh(sora).sheet.moves["kick"].name, fresh(sora).sheet.moves["kick"].av.total) == ("Axe Heel", 11)
    assert fresh(sora).build.traits[1].note == "Her aunt"


def test_an_approved_fighter_may_fill_an_empty_focus_slot_and_no_more(player, player_client):
    sora = approved(player, foci=["attack"])

    for focus in ("attack", "cool", "rage"):
        command(player_client, sora, "add-focus", id=focus)

    assert fresh(sora).build.foci == ("attack", "cool")


def test_a_player_picks_a_groove_only_if_the_campaign_allows(campaign, player, player_client):
    sora = draft(player)
    assert "the GM sets the groove" in told(command(player_client, sora, "groove", id="beta"))
    change_settings(campaign=campaign, options={"own_groove": True})

    page = command(player_client, sora, "groove", id="beta").text

    assert fresh(sora).sheet.super_limit.total == 30
    assert "4 = 10 at power level 1 + flaws 1 − own groove 7" in page


def test_an_npc_has_its_own_level_and_no_budget(campaign, gm_client, player, player_client):
    boss = npc(campaign)

    command(gm_client, boss, "level", level=5)
    page = command(gm_client, boss, "rank", name="stamina", rank=12)

    assert (fresh(boss).sheet.health.total, page.context["problems"]) == (87, ())
    assert "The campaign sets that" in told(command(player_client, draft(player), "level", level=5))


def test_every_step_opens_for_a_build_full_of_unknown_things(player, player_client):
    junk = draft(
        player,
        motivation="fame",
        foci=["luck"],
        techniques={"yodel": 3, "melee": 2},
        maneuvers=[{"id": "no such <move>", "upgrades": ["x"]}, {"id": "mega-attack"}, {"id": "combo", "parts": ["?"]}],
        traits=[{"id": "wings"}],
    )

    for step in STEPS:
        assert player_client.get(url("build", junk, step.id)).status_code == 200
    for pick in junk.build.maneuvers:
        assert player_client.get(url("build", junk, "maneuvers"), {"move": pick.key}).status_code == 200
    assert "There is no maneuver “no such &lt;move&gt;”" in player_client.get(url("sheet", junk)).text


WORDS = st.sampled_from(
    [
        *(pick.key for pick in SORA.maneuvers),
        *("kick", "will", "spot", "spot:0", "move:kick", "trait:spot:0", "color", "name", "accurate", "attack"),
        *("", "3", "-1", "9" * 30, "\0", "x" * 300, "竜"),
    ]
)
FIELDS = ("id", "key", "name", "rank", "field", "value", "was", "line", "ap", "of", "weapon", "part0", "with0", "level")
VERBS = [command.model_fields["do"].default for command in get_args(get_args(AnyCommand)[0])]


@settings(max_examples=80, suppress_health_check=list(HealthCheck))
@given(do=st.sampled_from(VERBS), data=st.fixed_dictionaries(dict.fromkeys(FIELDS, WORDS)), keep=st.randoms())
def test_no_command_ends_in_a_server_error(player, player_client, do, data, keep):
    data = {name: value for name, value in data.items() if keep.random() < 0.8}
    data |= {"ap": "", "of": "", "weapon": ""} if keep.random() < 0.7 else {}

    assert command(player_client, draft(player), do, **data).status_code in (200, 409)


def test_a_slot_that_changes_to_a_defence_sheds_its_templates(player, player_client):
    sora = draft(player)
    slots = {"ap": 4, "part0": "block", "with0": "heavy-strike", "part1": "kick", "with1": "heavy-strike"}

    page = command(player_client, sora, "shape", key="combo", **slots)
    order = player_client.get(url("order", approved(player)), {"maneuver": "combo", "shaped": 1, **slots})

    assert [part.templates for part in fresh(sora).build.pick("combo").parts] == [(), ("heavy-strike",)]
    assert (page.context["problems"], order.context["quote"].problems) == ((), ())


def test_a_combo_shows_what_it_has_lost_so_that_it_can_be_taken_out(player, player_client):
    sora = draft(player, maneuvers=[{"id": "combo", "parts": ["hurl", {"use": "kick", "with": ["ex"]}]}])

    page = player_client.get(url("build", sora, "maneuvers"), {"move": "combo"}).text

    assert '<option value="hurl" selected>' in page
    assert 'name="with1" value="ex" checked' in " ".join(page.split())


def test_an_attribute_that_a_file_made_up_can_be_removed(player, player_client):
    sora = draft(player, attributes=SORA.attributes | {"luck": 3})
    assert "Remove luck" in player_client.get(url("build", sora, "attributes")).text

    command(player_client, sora, "rank", name="luck", rank=0)

    assert fresh(sora).build.attributes == SORA.attributes


@pytest.mark.parametrize(
    "brimful",
    [
        {"techniques": {"kick": 999}},
        {"traits": [{"id": "poverty", "ranks": 99}], "advances": [{"buy_off": "poverty"}]},
        {"maneuvers": [{"id": "taunting"}] * 100},
    ],
)
def test_a_fighter_at_the_limits_of_a_file_can_still_go_shopping(player, player_client, brimful):
    sora = approved(player, **brimful)

    for aisle in ("ranks", "upgrade"):
        assert player_client.get(url("advances", sora), {"aisle": aisle}).status_code == 200
