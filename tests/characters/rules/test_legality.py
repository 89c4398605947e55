"""What the rules refuse, and the nearest thing that they allow."""

from typing import get_args

import pytest

from characters.rules import review
from characters.rules.growth import as_first_built
from characters.rules.problems import Code
from tests.characters.rules.fighters import codes, juno, ox, rules


def having(*picks, **changes):
    return ox(maneuvers=[{"id": pick} if isinstance(pick, str) else pick for pick in picks], **changes)


def traits(**ranks):
    return [{"id": id.replace("_", "-"), "ranks": count} for id, count in ranks.items()]


def combo(ap, *parts, id="combo", upgrades=()):
    return {"id": id, "ap": ap, "parts": parts, "upgrades": upgrades}


def spending(build, **options):
    found = review(build, rules(**{"groove": build.groove, **options})).budgets
    return {budget.code: (budget.spent, budget.allowed.total) for budget in found}


SPECIALS = ("hurl", "power-throw", "dash-punch")
TEN = {"spot": 3, "stealth": 3, "lore": 3, "cooking": 1}
WEAPONS, ULTIMATES = {"weapons": True}, {"ultimates": True}
ULTIMATE = {"id": "ultimate", "of": "hurl"}

# The code or None, the fighter, and the campaign's options.
SCENES = {
    "Juno": (None, juno(), {}),
    "a 26th attribute point": ("attribute-points", ox(attributes={"will": 5}), {}),
    "a 26th technique point": ("technique-points", ox(techniques={"evade": 5}), {}),
    "rank 9": ("rank-cap", ox(attributes={"strength": 9, "will": 3}), {}),
    "rank 9 a level later": (None, ox(attributes={"strength": 9}, power_level=2), {}),
    "no Presence": ("rank-minimum", ox(attributes={"presence": 0}), {}),
    "a technique below 0": ("rank-minimum", ox(techniques={"kick": -1}), {}),
    "four specials": ("special-count", having(*SPECIALS, "justice-fist"), {}),
    "two supers": ("super-count", having("final-murder", "variable-combo"), {}),
    "eleven traits": ("support-count", having(*SPECIALS, "final-murder", "sweep", traits=traits(**TEN)), {}),
    "eleven and a flaw": (None, having(*SPECIALS, "final-murder", "sweep", traits=traits(**TEN, poverty=1)), {}),
    "three foci": ("foci-count", ox(foci=["attack", "rage", "cool"]), {}),
    "three with the edge": (None, ox(foci=["attack", "rage", "cool"], traits=traits(extra_super_focus=1)), {}),
    "two with the flaw": ("foci-count", ox(foci=["attack", "rage"], traits=traits(missing_super_focus=1)), {}),
    "foci with Super Finesse": ("foci-count", ox(foci=["rage"], traits=traits(super_finesse=1)), {}),
    "a doubled focus": ("prerequisite", ox(foci=["rage", "rage"]), {}),
    "doubled with the edge": (None, ox(foci=["rage", "rage"], traits=traits(double_super_focus=1)), {}),
    "no Acrobatics": ("technique-required", having("body-missile"), {}),
    "Teleport with no Focus": ("technique-required", having("teleport", techniques={"focus": 0}), {}),
    "a named basic with no Evade": (None, having({"id": "dodge", "name": "Lean"}), {}),
    "three upgrades": ("upgrade-count", having({"id": "hurl", "upgrades": ["accurate", "swift", "ex"]}), {}),
    "an upgrade twice": ("upgrade-fit", having({"id": "hurl", "upgrades": ["swift", "swift"]}), {}),
    "Powerful on a blast": ("upgrade-fit", having({"id": "ki-blast", "upgrades": ["powerful"]}), {}),
    "EX on a basic": ("upgrade-fit", having({"id": "punch", "upgrades": ["ex"]}), {}),
    "an accurate block": ("upgrade-fit", having({"id": "block", "upgrades": ["accurate"]}), {}),
    "four ranks": ("stack-cap", ox(traits=traits(spot=4)), {}),
    "four ranks on two lines": ("stack-cap", ox(traits=traits(spot=2) * 2), {}),
    "an edge that does not stack": ("stack-cap", ox(traits=traits(air_block=2)), {}),
    "a flaw that stacks to two": ("stack-cap", ox(traits=traits(reduced_super_limit=3)), {}),
    "8 AP in a 4 AP combo": (
        "combo-budget",
        having(combo(4, "punch", "throw", {"use": "kick", "with": ["heavy-strike"]})),
        {},
    ),
    "a 7 AP combo": ("combo-budget", having(combo(7, "punch", "kick")), {}),
    "a bigger combo": (
        None,
        having("dash-punch", combo(3, "punch", "dash-punch", "throw", upgrades=["bigger-combo"])),
        {},
    ),
    "a defensive combo": (None, having(combo(4, "block", "punch", "kick")), {}),
    "a defence takes 3 AP of room": ("combo-budget", having(combo(3, "block", "throw")), {}),
    "three punches": ("combo-repeat", having(combo(4, "punch", "punch", "punch")), {}),
    "two grapples": ("combo-repeat", having("hurl", combo(4, "throw", "hurl")), {}),
    "two in a power combo": (None, having("hurl", combo(4, "throw", "hurl", id="power-combo")), {}),
    "a part he lacks": ("combo-part", having(combo(3, "punch", "hurl")), {}),
    "a defence in the middle": ("combo-part", having(combo(3, "punch", "block")), {}),
    "a combo in a combo": (
        "combo-part",
        having(combo(3, "punch", "kick"), combo(4, "combo", "kick", id="super-combo")),
        {},
    ),
    "a banned move": ("banned", having("hurl"), {"banned": ("maneuvers/hurl",)}),
    "a banned move uses no selection": ("banned", having(*SPECIALS, "teleport"), {"no_ki": True}),
    "a super in the Basic groove": ("banned", having("final-murder", groove="basic"), {}),
    "EX in the Basic groove": ("banned", having({"id": "hurl", "upgrades": ["ex"]}, groove="basic"), {}),
    "another groove than the table's": ("banned", ox(groove="beta"), {"groove": "classic"}),
    "a sword with weapons off": ("banned", having("sword", techniques={"melee": 1}), {}),
    "a sword": (None, having("sword", techniques={"melee": 1}), WEAPONS),
    "a sword with no Melee": ("technique-required", having("sword"), WEAPONS),
    "Quick Draw with no katana": ("prerequisite", having("quick-draw"), WEAPONS),
    "an ultimate with the option off": ("banned", having("hurl", ULTIMATE, groove="beta"), {}),
    "an ultimate on a short bar": ("prerequisite", having("hurl", ULTIMATE), ULTIMATES),
    "an ultimate": (None, having("hurl", ULTIMATE, groove="beta"), ULTIMATES),
    "a Mega-Attack of a basic": ("prerequisite", having({"id": "mega-attack", "of": "punch"}), {}),
    "a jump while Grounded": ("prerequisite", having("super-jump", traits=traits(grounded=1)), {}),
    "traits that exclude": ("prerequisite", ox(traits=traits(super_finesse=1, reduced_super_limit=1)), {}),
    "too few skills": ("prerequisite", ox(traits=traits(spot=1)), {"least_skills": 2}),
    "a purchase that is not there": ("prerequisite", ox(advances=[{"maneuver": "hurl"}]), {}),
    "an unknown trait": ("unknown-id", ox(traits=traits(spott=1)), {}),
    "too many character points": (
        "character-points",
        having(*SPECIALS, "sweep", traits=traits(**TEN)),
        {"character_points": True},
    ),
}


@pytest.mark.parametrize("scene", SCENES)
def test_the_verdict(scene):
    code, build, options = SCENES[scene]
    assert codes(build, **options) == {code} - {None}


def test_every_problem_code_has_a_scene():
    assert {code for code, _, _ in SCENES.values()} == {*get_args(Code), None}


def test_what_is_left_undone_is_only_a_reminder():
    verdict = review(ox(), rules())
    assert not verdict.problems
    assert {"No motivation yet.", "4 technique points unspent."} <= {each.message for each in verdict.reminders}


def test_unused_selections_become_support_traits_except_the_basic_grooves_super():
    assert spending(ox())["support-count"] == (0, 10 + 3 * 2 + 2)
    assert spending(ox(groove="basic"))["support-count"] == (0, 10 + 3 * 2)


def test_a_grooves_traits_cost_nothing_and_its_flaws_return_nothing():
    build = having("super-charge", groove="rage", traits=traits(desperation=1, fading_super=1))
    assert spending(build)["support-count"] == (0, 18)


def test_alpha_gives_two_mega_attacks_and_a_super_counter():
    megas = [{"id": "mega-attack", "of": "hurl"}] * 3
    used = spending(having({"id": "hurl", "upgrades": ["super-counter"]}, *megas, groove="alpha"))
    assert (used["super-count"][0], used["support-count"][0]) == (1, 0)


@pytest.mark.parametrize(("own", "allowed"), [("alpha", 18 + 7 - 14), ("basic", 16 + 7 + 6)])
def test_ones_own_groove_pays_the_difference(own, allowed):
    assert spending(ox(groove=own), groove="beta", own_groove=True)["support-count"] == (0, allowed)


def test_character_points():
    # Ten ranks above 3 cost 30, and three below return 6. Then 21 technique ranks, a special and two traits.
    build = having("hurl", traits=traits(spot=2, poverty=1))
    assert spending(build, character_points=True) == {"character-points": (24 + 42 + 6 + 6, 115 + 3)}


def test_a_grown_fighter_is_judged_by_the_budgets_of_their_first_day_and_the_caps_of_today():
    bought = [{"attribute": "strength"}, {"maneuver": "justice-fist"}, {"buy_off": "poverty"}]
    grown = having(*SPECIALS, "justice-fist", attributes={"strength": 9}, built_at_level=1, advances=bought)
    assert codes(grown) == {"rank-cap"}
    assert codes(grown.replace(power_level=2)) == set()
    assert spending(grown.replace(power_level=2))["support-count"] == (0, 10 + 1 + 2)
    assert codes(grown.replace(power_level=2, advances=())) == {"attribute-points", "special-count"}


def test_a_bought_maneuver_is_taken_back_once_and_nothing_earlier_can_be_on_it():
    upgrade, fireball = {"upgrade": "faster", "on": "fireball"}, {"maneuver": "fireball"}
    build = having({"id": "fireball", "upgrades": ["faster"] * 2}, "dive-kick")

    first, strays = as_first_built(build.replace(advances=[fireball, upgrade, fireball, upgrade]))

    assert [pick.id for pick in first.maneuvers] == ["dive-kick"]
    assert [(stray.upgrade, stray.maneuver) for stray in strays] == [("faster", None), (None, "fireball")]


def test_bought_ranks_are_taken_back_as_far_as_the_fighter_has_them():
    bought = [{"technique": "kick"}] * 3 + [{"technique": "punch"}, {"technique": "juggling"}, {"attribute": "kick"}]

    first, strays = as_first_built(ox(techniques={"kick": 2, "punch": 3, "juggling": 1}, advances=bought))

    assert [first.techniques.get(name) for name in ("kick", "punch", "juggling")] == [None, 2, 1]
    assert [(stray.attribute, stray.technique) for stray in strays] == [
        ("kick", None),
        (None, "juggling"),
        (None, "kick"),
    ]
