"""Another table's homebrew, in a fighter file or a pack, where ours has the same id or name."""

import json
from uuid import uuid4

import pytest
from django.urls import resolve, reverse

from characters.models import Fighter
from characters.rules import review
from tests.characters.factories import SORA, approved
from tests.characters.pages import fresh
from tests.thrash_site.hub.house_rules.desk import DRAGON_FANG, set_house_rules

FANG = "house-dragon-fang"
OURS = DRAGON_FANG | {"damage": 2, "ap": 2}
THEIRS = DRAGON_FANG | {"ap": 2}


def file_with(entries, **build):
    return json.dumps(SORA.replace(**build).as_json() | {"homebrew": {"entries": entries}})


def send(client, campaign, text, **data):
    data = {"once": uuid4(), "whose": "unclaimed", "text": text, "homebrew": "on", **data}
    return client.post(reverse("characters:import", args=[campaign.pk]), data)


def bring(client, campaign, text, **data):
    response = send(client, campaign, text, confirm=1, **data)
    campaign.refresh_from_db()
    return Fighter.objects.get(pk=resolve(response.url).kwargs["fighter_id"])


def homebrew_moves(fighter):
    return {move.title: move.damage.total for move in fighter.sheet.moves.values() if move.id.startswith("house-")}


@pytest.mark.parametrize(
    ("id", "our_id", "our_name", "name", "kept_as"),
    [
        (FANG, FANG, "Dragon Fang", "Dragon Fang", "Dragon Fang 2"),
        ("house-fang", FANG, "Dragon Fang", "Dragon Fang", "Dragon Fang 2"),
        ("house-2", "house-2", "Удар грома", "Клык дракона", "Клык дракона"),
    ],
)
def test_both_are_kept_and_only_once(campaign, gm_client, player, id, our_id, our_name, name, kept_as):
    set_house_rules(campaign, maneuvers={our_id: OURS | {"name": our_name}})
    kei = approved(player, name="Kei", maneuvers=[{"id": our_id}])
    text = file_with({"maneuvers": {id: THEIRS | {"name": name}}}, maneuvers=[{"id": id, "name": "Chomp"}])
    assert "Keep both" in send(gm_client, campaign, text).text

    first, second = (bring(gm_client, campaign, text) for _ in range(2))

    assert homebrew_moves(first) == homebrew_moves(second) == {kept_as: 9}
    assert homebrew_moves(fresh(kei)) == {our_name: 2}
    assert len(campaign.house_rules.refs) == 2
    assert "Keep both" not in send(gm_client, campaign, text).text


def test_the_gm_may_use_the_campaigns_instead(campaign, gm_client):
    set_house_rules(campaign, maneuvers={FANG: OURS})
    text = file_with({"maneuvers": {"house-fang": THEIRS}}, maneuvers=[{"id": "house-fang"}])

    sora = bring(gm_client, campaign, text, **{"clash:maneuvers/house-fang": "ours"})

    assert homebrew_moves(sora) == {"Dragon Fang": 2}
    assert len(campaign.house_rules.refs) == 1


def test_all_that_points_at_a_move_follows_it_and_a_trait_of_that_id_stays(campaign, gm_client):
    venom = {"name": "Venom", "summary": "It stings.", "changes": [{"fits": {"ids": ["house-2"]}, "damage": 1}]}
    others = {
        "upgrades": {"house-3": venom},
        "traits": {"house-2": {"name": "Чай", "summary": "Tea.", "kind": "skill"}},
    }
    set_house_rules(campaign, maneuvers={"house-2": OURS}, **others)
    text = file_with(
        {"maneuvers": {"house-2": THEIRS}, **others},
        maneuvers=[
            {"id": "house-2", "upgrades": ["house-3"]},
            {"id": "mega-attack", "of": "house-2"},
            {"id": "combo", "ap": 3, "parts": ["punch", "house-2"]},
        ],
        traits=[{"id": "house-2"}],
        advances=[{"upgrade": "house-3", "on": "house-2"}],
    )

    sora = bring(gm_client, campaign, text)

    assert homebrew_moves(sora) == {"Dragon Fang 2": 10}
    assert sora.sheet.moves["mega-attack"].title == "Mega-Attack of Dragon Fang 2"
    assert sora.sheet.moves["combo"].parts[1].name == "Dragon Fang 2"
    assert sora.build.traits[0].id == "house-2"
    assert review(sora.build, sora.rulebook).problems == ()


def test_a_player_never_gets_another_move_for_its_id_and_theirs_works_once_the_gm_brings_it(
    campaign, player_client, gm_client
):
    set_house_rules(campaign, maneuvers={"house-2": OURS | {"name": "Удар грома"}})
    text = file_with({"maneuvers": {"house-2": THEIRS | {"name": "Клык дракона"}}}, maneuvers=[{"id": "house-2"}])

    sora = bring(player_client, campaign, text)
    assert homebrew_moves(sora) == {}

    send(gm_client, campaign, text, rebuild=sora.pk)
    assert homebrew_moves(fresh(sora)) == {"Клык дракона": 9}


def test_merging_a_pack_offers_to_keep_both(tab, campaign):
    set_house_rules(campaign, maneuvers={FANG: OURS}, grooves={"house-2": {"name": "Буря", "summary": "Ours."}})
    entries = {
        "maneuvers": {FANG: THEIRS},
        "grooves": {"house-2": {"name": "Змей", "summary": "x", "maneuvers": [FANG]}},
    }
    house = {"entries": entries, "banned": [f"maneuvers/{FANG}"]}
    pack = json.dumps({"format": "thrash-rules-pack/1", "options": {"groove": "house-2"}, "house_rules": house})

    page = tab("import_rules").upload(pack.encode())
    assert "Its Змей would take the place of your Буря" in page.text
    page.send(mode="both").confirm()

    rulebook = campaign.rulebook
    groove = rulebook.grooves[rulebook.options.groove]
    kept = rulebook.maneuvers[groove.maneuvers[0]]
    assert (groove.name, kept.name, str(kept.damage)) == ("Змей", "Dragon Fang 2", "9")
    assert (rulebook.grooves["house-2"].name, str(rulebook.maneuvers[FANG].damage)) == ("Буря", "2")
    assert rulebook.banned == {f"maneuvers/{kept.id}"}
    assert "nothing to save" in tab("import_rules").upload(pack.encode(), "both").text
