"""The duel's rules, with every die written down."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

from characters.rules.files import Unreadable
from combat import engine
from combat.engine import gm_actions as gm
from combat.engine.bots import Bot, decide
from combat.engine.bots.simulation import simulate
from combat.engine.odds import odds_of
from combat.engine.script import play, read_script
from thrash_site.cli.fight import fight
from thrash_site.modules.blade_duel.rules.records import DUEL

FILE = Path(__file__).with_name("known-answer.json")
KNOWN = json.loads(FILE.read_text())
OPENING, DRAINED = KNOWN["steps"][:4], KNOWN["steps"]
STRIKE, HOLD = {"by": "master", "do": "strike"}, {"by": "master", "do": "end-turn"}


def step(by, do, use=None, roll=None):
    return {name: it for name, it in {"by": by, "do": do, "use": use, "roll": roll}.items() if it}


def control(master, thug, use="proper", thugs="loose"):
    declarations = [step("master", "declare", use), step("thug", "declare", thugs)]
    return [*declarations, step("master", "control", roll=master), step("thug", "control", roll=thug)]


def played(*steps, thug=None, **more):
    start = json.loads(json.dumps(KNOWN["start"]))
    start["thug"]["modules"]["blade-duel"] |= thug or {}
    playback = play(read_script(KNOWN | {"steps": list(steps), "start": start} | more))
    assert playback.refused is None
    return playback.state


def own(state, key):
    return DUEL.own(state.fighters[key])


def offered(state, key):
    return {choice.id: choice for choice in engine.choices(state, key)}


def with_technique(**parts):
    return {"module_settings": {"blade-duel": {"techniques": {"own-art": {"name": "Art", **parts}}}}}


def test_the_master_opens_the_thugs_guard():
    drawn, drained = played(*OPENING), played(*DRAINED)

    assert {key: it.total for key, it in DUEL.shared(drawn).beat.throws.items()} == {"master": 9, "thug": 4}
    assert drawn.fighters["thug"].health == drained.fighters["thug"].health == 116
    assert (own(drained, "thug").guard, own(drained, "master").strikes) == (0, 6)
    assert (own(drained, "master").ki_spent, drained.fighters["master"].ki) == (16, 1616)
    assert offered(drained, "master")["strike"].damage.total == 26
    assert played(*DRAINED, STRIKE).fighters["thug"].health == 90


def test_the_same_duel_as_a_script_on_the_command_line():
    result = CliRunner().invoke(fight, [str(FILE), "--json"])

    master, thug = json.loads(result.output)["fighters"].values()
    assert result.exit_code == 0
    assert (master["ki"], master["gauges"]["strikes"], thug["health"], thug["gauges"]["guard"]) == (1616, 6, 116, 0)
    assert "Master takes control, 9 to 4." in result.output


def test_a_tie_for_control_is_rolled_again_and_a_tied_strike_is_parried():
    tied = control(3, 4)
    again = [step("master", "control", roll=12), step("thug", "control", roll=12)]
    state = played(*tied, *again, step("master", "strike", roll=4), step("thug", "parry", roll=4))

    assert [prompt.kind for prompt in engine.prompts(played(*tied))] == ["control", "control"]
    assert (state.fighters["thug"].health, own(state, "thug").guard, own(state, "master").strikes) == (119, 2, 6)


@pytest.mark.parametrize(
    ("weapon", "grip", "bonus"), [("sword", "proper", 0), ("sword", "loose", 1), ("fists", "proper", 1)]
)
def test_the_grip_bonus_needs_a_foe_who_lacks_a_weapon_or_a_grip(weapon, grip, bonus):
    state = played(*control(9, 1, thugs=grip), thug={"weapon": weapon, "trained": True})

    assert [throw.bonus for throw in DUEL.shared(state).beat.throws.values()] == [bonus, 0]


def test_a_draw_strike_that_loses_control_is_spent_and_sits_out_two_rounds():
    steps, pass_up = control(1, 12, "draw-strike"), step("thug", "end-turn")
    reasons = []
    for _ in range(3):
        state = played(*steps, pass_up)
        reasons.append(offered(state, "master")["declare:draw-strike"].reason)
        steps += [pass_up, *control(1, 12)]

    assert reasons == ["recharging until round 4"] * 2 + [None]
    assert (state.fighters["thug"].health, state.fighters["master"].ki) == (119, 1622)


def test_techniques_need_a_proper_grip_and_ki_and_are_used_once_a_round():
    assert (
        offered(played(*control(9, 1, "loose")), "master")["strike:draining-strike"].reason == "it needs a proper grip"
    )
    assert offered(played(*DRAINED), "master")["strike:draining-strike"].reason == "recharging until round 4"
    poor = played(thug={"trained": True, "weapon": "knife", "ki": 9})
    assert offered(poor, "thug")["declare:draw-strike"].reason == "needs 10 Ki, you have 9"


@pytest.mark.parametrize(("die", "health"), [(1, 89), (2, 90), (3, 89), (4, 90)])
def test_an_odd_d4_bleeds_as_the_round_refills(die, health):
    state = played(*DRAINED, STRIKE, step("thug", "bleed", roll=die), HOLD)

    assert (state.round, state.fighters["thug"].health) == (2, health)
    assert (own(state, "thug").guard, own(state, "master").strikes) == (3, 7)


def test_bleeding_lasts_until_it_is_tended_and_can_end_the_duel():
    cut = [*DRAINED, STRIKE, step("thug", "bleed", roll=1)]

    assert played(*cut, HOLD, *control(9, 1), HOLD).fighters["thug"].health == 88
    assert played(*cut, HOLD, *control(9, 1, thugs="tend"), HOLD).fighters["thug"].health == 89
    assert (
        played(*cut, {"gm": "module", "module": "blade-duel", "on": "thug", "do": "tend"}, HOLD).fighters["thug"].health
        == 90
    )
    assert played(*cut, HOLD, thug={"health": 30}).winner == "master"


def test_the_gms_parry_adds_to_the_die_and_ripostes():
    art = with_technique(timing="parry", ki=5, defense=2, cut="half", damage=4)
    answer = [step("master", "strike", roll=5), step("thug", "parry", "own-art", 3)]
    state = played(*control(9, 1, thugs="proper"), *answer, thug={"trained": True}, **art)

    assert [(me.health, me.ki) for me in state.fighters.values()] == [(125, 1632), (119, 23)]


def test_the_gms_heavy_strike_is_easier_to_parry_and_house_rules_reach_the_standard_ones():
    art = with_technique(defense=2, cut="full", damage=10)
    state = played(*OPENING, numbers={"attack-points-katana": 10, "draw-strike-ki": 1}, **art)

    odds = odds_of(state, engine.choices(state, "master"))["strike:own-art"]
    assert (odds.chance, odds.dealt.most, state.fighters["master"].ki) == (Fraction(6, 36), 26, 1631)


def test_the_odds_are_exact():
    def chances(state, key):
        return {id: odds.chance for id, odds in odds_of(state, engine.choices(state, key)).items()}

    assert chances(played(), "master") == {
        "declare:draw-strike": Fraction(99, 135),
        "declare:proper": Fraction(78, 133),
        "declare:loose": Fraction(1, 2),
    }
    assert chances(played(*OPENING), "master")["strike"] == Fraction(15, 36)
    assert chances(played(*DRAINED[:5]), "thug") == {"parry": Fraction(2, 6)}
    assert chances(played(*DRAINED), "master") == {"strike": 1}


def test_a_bot_draws_then_drains_then_cuts_and_beats_one_that_guesses():
    picks = [decide(played(*steps), "master").use for steps in ([], OPENING, DRAINED)]
    twin = KNOWN["start"]["master"]
    setup = read_script(KNOWN | {"start": {"master": twin, "thug": twin}}).setup
    winners = [result.winner for result in simulate(setup, {"thug": Bot("random")}, "duels", range(40))]

    assert picks == ["draw-strike", "draining-strike", None]
    assert winners.count("master") > 30


def test_a_duel_stays_between_two():
    with pytest.raises(Unreadable, match="between two"):
        read_script(KNOWN | {"fighters": KNOWN["fighters"] | {"third": KNOWN["fighters"]["thug"]}})
    with pytest.raises(Unreadable, match="strikes"):
        played(thug={"strikes": 0})
    with pytest.raises(engine.Refused, match="no part in this kind of fight"):
        engine.apply(played(), gm.Hide(on="thug"))
