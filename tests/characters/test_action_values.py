"""Best Action Values beside the party's, and the GM's cap on them."""

import json

from django.urls import reverse

from campaigns.rulebook.pack import Pack
from campaigns.services import change_settings
from characters.rules import Build
from characters.rules.party import Gap
from characters.services import fighters
from combat import engine
from tests.characters.factories import GOROU, approved, draft, npc
from tests.characters.pages import fresh, url
from tests.combat.scenes import begun
from tests.support.queries import assert_queries_bounded
from tests.thrash_site.hub.transfer.luggage import exported, imported

WALL = Build(
    name="Wall",
    attributes={"agility": 1, "stamina": 6, "strength": 8, "intelligence": 1, "presence": 1, "will": 8},
    techniques={"punch": 8, "kick": 8, "block": 8},
)


def cap(campaign, at):
    return change_settings(campaign=campaign, options={"av_cap": at})


def test_the_player_and_the_gm_are_warned_of_a_gap_and_no_npc_is_in_it(
    campaign, player, other_player, player_client, gm_client
):
    approved(other_player, GOROU)  # Throw 14, Block 13
    npc(campaign, name="The Chairman")
    draft(other_player, name="Unsent")
    wall = draft(player, WALL)

    for client, has_lab in ((player_client, False), (gm_client, True)):
        for page in (client.get(url("sheet", wall)), client.get(url("build", wall, "techniques"))):
            assert page.context["party"].gaps == [Gap("attack", 17, 14), Gap("defence", 17, 13)]
            assert [each.name for each in page.context["party"].others] == ["Gorou"]
            assert "Best attack is 3 above" in page.text
            assert ("Try them in the lab" in page.text) == has_lab


def test_a_gap_of_two_is_no_warning_and_being_behind_is(player, other_player, player_client):
    fighters.submit(fighter=draft(other_player, GOROU))
    sora = draft(player)  # Ki Blast 10, Kick 11, Dodge 10
    keen = draft(player, techniques={"kick": 7, "evade": 6})

    assert "Best attack is 3 below" in player_client.get(url("sheet", sora)).text
    assert player_client.get(url("sheet", keen)).context["party"].gaps == []


def test_the_first_fighter_is_compared_with_a_quick_start(player, player_client):
    party = player_client.get(url("sheet", draft(player, WALL))).context["party"]

    assert (party.is_first, party.gaps) == (True, [Gap("attack", 17, 13), Gap("defence", 17, 12)])


def test_the_comparison_takes_the_same_queries_for_any_party(player, player_client):
    sheet = url("sheet", draft(player))

    assert_queries_bounded(11, lambda: player_client.get(sheet), add=lambda n: approved(player, name=f"Sora {n}"))


def test_the_lab_opens_with_the_draft_and_the_party_ticked(campaign, player, gm_client):
    sora, wall = approved(player), draft(player, WALL)
    npc(campaign)

    grid = gm_client.get(reverse("combat:lab", args=[campaign.pk]), {"with": wall.pk}).context["grid"]

    assert grid.initial["cast"] == [f"draft-{wall.pk}", str(sora.pk)]
    contender = next(each for each in grid.contenders if each.name == "Wall")
    assert contender.entrant(campaign.rulebook).sheet.moves["punch"].av.total == 17


def test_the_cap_shows_in_the_sums_of_moves_and_of_their_parts(campaign, player, player_client):
    wall = draft(player, WALL, maneuvers=[{"id": "combo", "ap": 3, "parts": ["punch", "kick"]}])
    cap(campaign, 14)

    moves = fresh(wall).sheet.moves
    assert moves["punch"].av.working == "Force 8 + Punch 8 + base 1 − 3 for the cap of 14"
    assert [hit.av.total for hit in moves["combo"].hits] == [14, 14]
    assert moves["dodge"].av.working == "Finesse 1 + Evade 0"
    assert "3 for the cap of 14" in player_client.get(url("sheet", wall)).text
    shelves = player_client.get(url("build", wall, "maneuvers")).context["shelves"]
    assert max(offer.move.av.total for *_, offers in shelves for offer in offers if offer.move and offer.move.av) == 14
    punch = player_client.get(url("build", wall, "maneuvers"), {"move": "punch"})
    assert "Punch is at the cap of 14 on Action Values already." in punch.text


def test_the_cap_holds_in_new_fights_and_leaves_a_running_one_alone(campaign, player):
    running = begun(approved(player, WALL), npc(campaign))
    campaign = cap(campaign, 9)
    new = begun(fresh(approved(player, WALL)), fresh(npc(campaign)))
    running.refresh_from_db()

    def highest(fight):
        kits = (fight.state.kit(key) for key in ("wall", "gorou"))
        return [max(move.av.total for move in kit.moves.values() if move.av) for kit in kits]

    assert (highest(running), highest(new)) == ([17, 14], [9, 9])
    thug = engine.Npc(name="Thug", moves=[engine.NpcMove(name="Jab", av=12, damage=5)])
    assert thug.entrant("thug", new.state.rules).sheet.moves["jab"].av.total == 9
    assert thug.entrant("thug", running.state.rules).sheet.moves["jab"].av.total == 12


def test_the_cap_travels_in_a_rules_pack(campaign):
    pack = Pack.from_json(json.loads(Pack(options=cap(campaign, 14).options).to_json()))

    assert Pack().merged(pack).rulebook.options.av_cap == 14


def test_the_cap_travels_in_an_export(campaign, gm):
    assert imported(exported(cap(campaign, 14)), gm.user).options.av_cap == 14
