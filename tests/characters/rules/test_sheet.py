"""The numbers on a sheet. Each expected value is worked out by hand from the rules."""

import pytest

from campaigns.rulebook import FighterEffect, MoveEffect
from tests.characters.rules.fighters import juno, numbers, ox, sheet_of


def move(key, *picks, fighter=ox, options=None, **changes):
    return sheet_of(fighter(maneuvers=picks, **changes), **(options or {})).moves[key]


def test_derived_values_round_down_and_show_their_working():
    sheet = sheet_of(juno())
    derived = (sheet.finesse, sheet.force, sheet.precision, sheet.health, sheet.ki, sheet.super_limit)
    assert [value.total for value in derived] == [5, 4, 4, 39, 28, 10]
    assert sheet.finesse.working == "(Agility 6 + Presence 5) ÷ 2"
    assert sheet.moves["ki-blast"].av.working == "Precision 4 + Focus 5 + base 2 + Homing 2"


def test_best_is_the_higher_of_finesse_and_force():
    assert sheet_of(juno()).moves["kick"].av.working == "Finesse 5 + Kick 7"
    assert sheet_of(ox()).moves["kick"].av.working == "Force 6 + Kick 2"


def test_a_mega_attack_keeps_the_upgrades_and_ki_of_its_special():
    assert numbers(sheet_of(juno()).moves["finale"]) == (4, 13, 20, 0, 5, 10)


@pytest.mark.parametrize(
    ("traits", "limit"),
    [({"super-battery": 2}, 20), ({"super-battery": 1, "reduced-super-limit": 2}, 5), ({"reduced-super-limit": 3}, 0)],
)
def test_the_super_limit_follows_traits_and_stops_at_zero(traits, limit):
    assert sheet_of(ox(traits=[{"id": id, "ranks": n} for id, n in traits.items()])).super_limit.total == limit


@pytest.mark.parametrize(
    ("groove", "limit", "foci", "traits", "moves"),
    [
        ("classic", 10, "attack cool", "", ""),
        ("alpha", 30, "attack attack", "air-block energy-block double-super-focus super-boosting", "breakfall"),
        ("basic", 0, "", "", ""),
        ("beta", 30, "attack damage", "energy-block", "defensive-roll super-burn"),
        (
            "rage",
            10,
            "damage damage rage",
            "desperation double-super-focus extra-super-focus fading-super",
            "disruptive-taunt super-charge",
        ),
        ("soul", 0, "", "grounded super-finesse", "power-attack push-block"),
        ("super-versus", 30, "attack damage", "air-block energy-block", "push-block super-jump"),
        ("new-generation", 20, "attack defense", "desperation energy-block", "power-attack"),
        ("variable", 20, "attack defense", "air-block energy-block", "breakfall variable-combo"),
    ],
)
def test_what_each_groove_gives(groove, limit, foci, traits, moves):
    sheet = sheet_of(ox(groove=groove, foci=["attack", "cool"]))
    assert (sheet.super_limit.total, sheet.foci) == (limit, tuple(foci.split()))
    assert {trait.id for trait in sheet.traits} == set(traits.split())
    assert {key for key, move in sheet.moves.items() if move.tier != "basic"} == set(moves.split())
    assert (sheet.ap_gain, sheet.ap_cap) == ((5, 10) if groove == "super-versus" else (3, 6))
    assert ("jump" in sheet.moves) == (groove != "soul")


def test_a_doubled_focus_gains_twice():
    assert sheet_of(ox(groove="alpha")).effect(FighterEffect.SUPER_ON_HIT) == 2


def test_heavy_strike_costs_ki_on_a_blast_and_never_takes_move_below_zero():
    blast = sheet_of(juno()).moves["ki-blast"]
    assert numbers(blast.using([blast.option("heavy-strike")])) == (4, 12, 13, 0, 7, 0)


def test_super_finesse_trades_super_for_an_ap_and_a_check():
    picks, finesse = ({"id": "final-murder"}, {"id": "hurl", "upgrades": ["ex"]}), [{"id": "super-finesse"}]
    murder, hurl = (move(key, *picks, traits=finesse) for key in ("final-murder", "hurl"))
    assert (numbers(murder), murder.effect(MoveEffect.FINESSE_CHECK)) == ((5, 12, 17, 1, 0, 0), 15)
    ex = hurl.using([hurl.option("ex")])
    assert (numbers(ex), ex.effect(MoveEffect.FINESSE_CHECK)) == ((4, 12, 17, 1, 0, 0), 12)


@pytest.mark.parametrize(
    ("of", "expected"), [("hurl", (4, 12, 12 + 25, 1, 0, 30)), ("final-murder", (4, 12, 17 + 15, 1, 0, 30))]
)
def test_ultimates(of, expected):
    assert numbers(move("ultimate", {"id": of}, {"id": "ultimate", "of": of}, options={"ultimates": True})) == expected


def test_a_power_combo_improves_every_part_and_an_upgrade_adds_damage_to_the_first_only():
    parts = ["punch", {"use": "punch", "with": ["heavy-strike"]}]
    combo = move("power-combo", {"id": "power-combo", "ap": 4, "parts": parts, "upgrades": ["accurate", "powerful"]})
    assert (combo.ap.total, combo.super.total) == (5, 10)
    assert [(hit.av.total, hit.damage.total) for hit in combo.hits] == [(12 + 2, 8 + 3 + 4), (12 - 1 + 2, 8 + 3 + 3)]


def test_a_combo_pays_its_parts_ki():
    assert move("combo", {"id": "ki-blast"}, {"id": "combo", "ap": 4, "parts": ["ki-blast"] * 2}).ki.total == 10


def test_a_bonus_on_a_flurry_reaches_only_the_first_strikes_damage():
    flurry = move("rapid-strikes", {"id": "rapid-strikes", "upgrades": ["powerful"]})
    assert (flurry.damage.total, flurry.repeat_damage.total) == (12, 8)


ARMED = {"options": {"weapons": True}, "techniques": {"melee": 4}}


@pytest.mark.parametrize(
    ("weapon", "ap", "av", "damage", "steps", "reach"),
    [  # Ox has Finesse 2, Force 6, Melee 4, and 8 damage with a bare stick
        ("knife", 2, 6, 9, 1, 1),
        ("sticks", 2, 7, 8, 1, 1),
        ("sword", 2, 6, 11, 1, 1),
        ("katana", 2, 6, 11, 1, 1),
        ("staff", 2, 7, 9, 1, 2),
        ("spear", 2, 10, 10, 1, 2),
        ("naginata", 2, 10, 10, 1, 2),
        ("whip", 2, 5, 9, 1, 3),
        ("bat", 2, 9, 12, 1, 1),
        ("greatsword", 3, 9, 15, 0, 2),
        ("giant-club", 3, 9, 15, 0, 2),
    ],
)
def test_each_weapons_plain_strike(weapon, ap, av, damage, steps, reach):
    strike = move(weapon, {"id": weapon}, **ARMED)
    assert (*numbers(strike)[:4], strike.reach) == (ap, av, damage, steps, reach)


def test_a_weapon_too_heavy_costs_av_unless_it_is_oversized():
    club = ("giant-club", {"id": "giant-club"})
    assert move(*club, fighter=juno, **ARMED).av.total == 4 + 4 - 1 - 4
    assert move(*club, fighter=juno, traits=[{"id": "oversized-weapon"}], **ARMED).av.total == 4 + 4 - 1


def test_a_strike_takes_on_its_weapon_but_a_grapple_does_not():
    picks = [{"id": "greatsword"}, *({"id": id, "weapon": "greatsword"} for id in ("dash-punch", "hurl"))]
    assert numbers(move("dash-punch", *picks, **ARMED))[:4] == (4, 6 + 4 - 1, 12 + 7, 4 - 3)
    assert numbers(move("hurl", *picks, **ARMED))[:4] == (3, 12, 12, 1)
