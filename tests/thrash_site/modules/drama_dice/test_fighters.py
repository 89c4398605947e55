import json
from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.errors import Refused
from campaigns.rulebook import Options, core_rulebook
from characters.rules import Purchase, make_sheet, review
from characters.rules.commands import text_digest
from characters.rules.files import Unreadable, fighter_from_json, read_fighter, write_fighter
from characters.rules.orders import Order
from characters.services import advances
from tests.characters.factories import SORA, approved, draft
from tests.characters.pages import command, fresh, give, purse, told, url
from tests.characters.printing.test_printing import pages_of, squeezed
from tests.thrash_site.modules.switching import switch

OFF = core_rulebook()
ON = OFF.with_modules(["drama-dice"])
EDGE = {"id": "power-move", "ranks": 2}


def tied(*keys, traits=(EDGE,)):
    return SORA.replace(traits=(*SORA.traits, *traits), module_data={"drama-dice": {"power_moves": list(keys)}})


def spent(build, rulebook=ON):
    before, after = ({it.code: it.spent for it in review(each, rulebook).budgets} for each in (SORA, build))
    return {code: after[code] - before[code] for code in after if after[code] != before[code]}


def buy(member, fighter, **purchase):
    return advances.buy(fighter=fighter, order=Order(purchase=Purchase(**purchase)), by=member.user, key=uuid4())


def test_each_attack_after_the_first_costs_a_support_trait():
    assert spent(tied("kick")) == {"support-count": 2}
    assert spent(tied("kick", "ki-blast", "punch")) == {"support-count": 4}
    assert spent(tied("kick", "ki-blast", "punch"), OFF) == {}


def test_versatile_costs_two_special_selections():
    versatile = tied(traits=[{"id": "versatile"}])

    assert spent(versatile) == {"special-count": 2}
    assert spent(versatile, ON.with_options(Options(modules=["drama-dice"], character_points=True))) == {
        "character-points": 2 * ON.number("points-maneuver")
    }


def test_a_versatile_fighter_starts_only_from_what_they_have_trained_and_may_use():
    build = tied(traits=[{"id": "versatile"}]).replace(techniques={"kick": 3, "focus": 2})

    def starts(**options):
        moves = make_sheet(build, OFF.with_options(Options(modules=["drama-dice"], **options))).moves
        return [key for key in moves if key.startswith("versatile")]

    assert starts() == ["versatile-kick", "versatile-ki"]
    assert starts(no_ki=True) == ["versatile-kick"]


def test_the_gm_can_leave_power_moves_out():
    without = OFF.with_modules(["drama-dice"], {"drama-dice": {"power_moves": False}})

    assert spent(tied("kick", "punch"), without) == {}
    assert "power_rank" not in make_sheet(tied("kick"), without).modules.get("drama-dice", {})


def test_a_fighter_file_names_the_module_and_reads_the_same_anywhere():
    rulebook = OFF.with_modules(["drama-dice"], {"drama-dice": {"least_damage": 4}})
    text = write_fighter(tied("ki-blast"), rulebook)

    file = read_fighter(text)

    assert json.loads(text)["modules"] == ["drama-dice"]
    assert (file.build, file.rulebook.options, file.notices) == (tied("ki-blast"), rulebook.options, ())
    assert "Drama Dice is off in this campaign" in file.misfits(OFF)[0]


def test_a_file_that_does_not_name_the_module_keeps_its_edge_and_says_so():
    file = read_fighter(write_fighter(tied("ki-blast"), OFF))

    assert file.build == tied("ki-blast")
    assert file.notices == ("Power Move counts only with the module “drama-dice”, so it is set aside.",)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"modules": ["drama"]}, "there is no module “drama”"),
        ({"modules": [{}]}, "“modules” should be text"),
        ({"modules": "Drama Dice", "module_settings": {"drama-dice": {"least_damage": 0}}}, "least_damage"),
        ({"module_settings": [1]}, "should be an object"),
        ({"module_data": {"drama-dice": {"power_moves": ["a\0"]}}}, "NUL"),
        ({"module_data": {"drama-dice": {"x": "y" * 200_000}}}, "at most 100 KB"),
    ],
)
def test_a_file_with_broken_module_fields_is_refused_with_the_reason(fields, message):
    with pytest.raises(Unreadable, match=message):
        fighter_from_json(SORA.as_json() | fields)


def test_data_that_the_module_cannot_read_is_a_problem_and_not_a_crash():
    build = SORA.replace(module_data={"drama-dice": {"power_moves": 7}})

    assert make_sheet(build, ON).panels
    assert "Drama Dice cannot read “power_moves" in review(build, ON).problems[-1].message


def test_a_player_builds_a_power_move_and_prints_it(campaign, player, player_client):
    switch(campaign, "drama-dice")
    sora = draft(player)
    command(player_client, sora, "add-trait", id="power-move")
    assert "not tied to an attack yet" in player_client.get(url("build", sora, "traits")).text

    command(player_client, sora, "module", module="drama-dice", what="tie", value="ki-blast")

    assert "no longer on the sheet" in told(
        command(player_client, sora, "module", module="drama-dice", what="tie", value="dodge")
    )
    assert "Power move: Sky Lantern" in player_client.get(url("sheet", sora)).text
    printed = "".join(map(squeezed, pages_of(player_client.get(url("pdf", sora, "a4")).content)))
    assert "POWERMOVE:SKYLANTERN" in printed


def test_power_moves_and_versatile_are_bought_through_the_ledger(campaign, gm, player, player_client):
    switch(campaign, "drama-dice")
    sora = approved(player)
    give(gm, sora, advances=20)
    sora = buy(player, sora, trait="power-move")
    with pytest.raises(Refused, match="comes free with the edge"):
        buy(player, sora, module="drama-dice", item="kick")
    command(player_client, sora, "module", module="drama-dice", what="tie", value="ki-blast")
    assert "locked" in told(command(player_client, sora, "module", module="drama-dice", what="tie", value="kick"))
    assert "Power move: Kick" in player_client.get(url("advances", sora), {"aisle": "drama-dice"}).text

    sora = buy(player, buy(player, sora, module="drama-dice", item="kick"), trait="versatile")

    support, special = ON.number("price-support"), ON.number("price-special")
    assert purse(sora) == (5, 20 - 2 * support - 2 * special)
    assert sora.sheet.modules["drama-dice"]["power_moves"][:3] == ["ki-blast", "kick", "versatile-punch"]
    assert review(sora.build, sora.rulebook).problems == review(SORA, ON).problems
    edge, further, _ = sora.ledger.filter(purchase__isnull=False)
    with pytest.raises(Refused, match="need the Power Move edge"):
        advances.reverse(entry=edge, by=gm.user)
    advances.reverse(entry=further, by=gm.user)
    assert "kick" not in fresh(sora).sheet.modules["drama-dice"]["power_moves"]


def test_off_hides_it_all_and_on_brings_it_all_back(campaign, gm, player, player_client):
    switch(campaign, "drama-dice")
    sora = approved(player, tied("ki-blast"))
    give(gm, sora, advances=20)
    sora = buy(player, buy(player, sora, module="drama-dice", item="kick"), trait="versatile")
    sheet = sora.sheet
    pages = [
        url("sheet", sora),
        url("advances", sora) + "?aisle=edge",
        url("build", sora, "traits"),
        reverse("hub:rules", args=[campaign.pk]),
        reverse("hub:rules_section", args=[campaign.pk, "traits"]),
        reverse("hub:rules_section", args=[campaign.pk, "numbers"]),
    ]

    def mentions():
        texts = (player_client.get(page).text.lower() for page in pages)
        return [any(word in text for word in ("drama", "power move", "power-move", "versatile")) for text in texts]

    assert all(mentions())
    switch(campaign, "drama-dice", on=False)
    command(player_client, sora, "write", field="style", value="Capoeira", was=text_digest(""))
    assert fresh(sora).build.profile.style == "Capoeira"

    assert not any(mentions())
    assert review(fresh(sora).build, campaign.rulebook).problems == review(SORA, OFF).problems
    switch(campaign, "drama-dice")
    assert fresh(sora).sheet == sheet
