"""What holds across forms and arts. Ann and Bo are as in scenarios.py."""

from fractions import Fraction

import pytest

from combat import engine
from combat.engine import SPECTATOR, Action, Npc, Refused, Rules
from combat.engine import gm_actions as gm
from combat.engine.bots import Bot, decide
from combat.engine.bots.simulation import duel_setup, simulate
from combat.engine.odds import odds
from combat.engine.script import play, read_script
from tests.combat.engine.dojo import RULEBOOK, Table, build
from thrash_site.modules.dojo.rules import schema

from .scenarios import bo_attacks, numbers, own, roll, rule
from .students import DOJO, Lesson, art, student, up_to, with_items


def table(*items, bo=(), rulebook=DOJO, **ann):
    """As the pages play it, with the app rolling what holds no decision."""
    fighters = {"ann": student("ann", *items, rulebook=rulebook, **ann), "bo": student("bo", **dict(bo))}
    return Table(rulebook=rulebook, **fighters)


def test_a_style_sharpens_basics_and_its_own_forms_and_only_one_counts_at_a_time():
    items = (*up_to("shotokan", 4), "form-ridgehand", *up_to("aikido", 2), "form-hurl")
    uses = ("punch", "form-ridgehand", "form-hurl", "ki-blast")

    karate = Lesson(*items, ann={"moves": ["ki-blast"]})
    aikido = Lesson(*items, ann={"moves": ["ki-blast"], "data": {"stance": "aikido"}})

    assert [numbers(karate, use)[1:] for use in uses] == [(10, 10), (10, 12), (9, 11), (10, 10)]
    assert [numbers(aikido, use)[1:] for use in uses] == [(10, 8), (9, 10), (10, 11), (10, 10)]


@pytest.mark.parametrize(("dan", "bonus"), [(1, 1), (3, 1), (4, 2), (6, 2), (7, 3)])
def test_a_familys_bonus_grows_at_the_fourth_and_seventh_dan(dan, bonus):
    assert numbers(Lesson(*up_to("muay-thai", dan)), "kick")[2] == 7 + bonus


def test_yielding_helps_only_against_the_stronger():
    fight = Lesson(*up_to("aikido", 1), bo={"strength": 5}, cy={})

    assert [numbers(fight, "throw", on=foe)[1] for foe in ("bo", "cy")] == [11, 10]
    assert fight.do("ann", "throw", 1, on="bo").total == 12


def test_holding_hurts_more_and_helps_on_both_ends_of_a_hold():
    wrestler = (*up_to("wrestling", 1), "form-locking-block")
    fight = Lesson(*wrestler).do("ann", "form-locking-block", 5).take().end_turn()
    held = Lesson("form-choke-hold", bo={"items": wrestler}).do("ann", "form-choke-hold", 5).take().end_turn()

    assert (fight.bo.health, numbers(fight, "escape:escape", "bo")[1]) == (36 - 10, 8 - 1 - 1)
    assert numbers(held, "escape:escape", "bo")[1] == 9


def test_internal_force_goes_through_hardening():
    fight = Lesson(*up_to("wing-chun", 1), bo={"items": ["form-iron-skin"]}).do("ann", "kick", 1).do("bo", "dodge", 1)

    assert fight.bo.health == 36 - (7 - 2 + 1)


def test_timing_follows_a_dodge_and_not_a_block():
    def after(defense):
        return bo_attacks(lambda: Lesson(*up_to("escrima", 1))).do("ann", defense, 10).next_round()

    assert [numbers(after(defense), "punch")[1] for defense in ("dodge", "block")] == [11, 10]
    assert numbers(after("dodge").do("ann", "punch", 1).take(), "punch")[1] == 10


def test_a_stun_takes_stored_ap_and_the_next_gain_from_a_simplified_npc_too():
    thug = Npc(name="Thug", moves=[{"name": "Pipe", "ap": 2, "av": 8, "damage": 5}]).entrant("bo", Rules.of(DOJO))
    fight = Table(rulebook=DOJO, ann=student("ann"), bo=thug).apply(gm.ModuleRuling(module="dojo", do="stun", on="bo"))
    fight.do("ann", "end-turn").do("ann", "initiative", 6)
    full = rule(Lesson(), "stun", "bo")

    assert (fight.state.round, fight.bo.ap) == (2, 0)
    assert [full.bo.ap, full.next_round().bo.ap, full.next_round().bo.ap] == [0, 0, 3]


def test_a_check_shows_its_odds_and_may_be_turned_by_digging_deep():
    fight = table("form-palm", bo={"destiny": 2}).do("ann", "attack:form-palm", 5).do("bo", "take")
    assert fight.choice("bo", "roll").label == "Withstand Palm"
    assert odds(fight.state, Action("bo", "roll")).chance == Fraction(2, 10)

    fight.do("bo", "roll", 6).do("bo", "dig")

    assert (own(fight).stunned, fight.bo.destiny) == (False, 0)
    assert "Bo tries to withstand Palm, needing 15: 12." in fight.log()


def test_everyone_sees_what_rides_on_an_attack():
    fight = Lesson(*art("atemi")).do("ann", "art-atemi", 5)

    assert engine.view(fight.state, SPECTATOR).scenes["dojo"] == ["no damage", "hard check (18) or stunned", "lethal"]


def test_the_odds_count_both_hits_of_a_form_whose_check_waits():
    found = odds(table("form-double-fist").state, Action("ann", "attack", "form-double-fist"))

    assert max(found.dealt.chances) == 12


def test_an_attack_taken_back_gives_back_its_opening_and_its_free_punch():
    fight = table("form-feint", *art("combat-sense"), data={"sense": "punch"})
    fight.do("ann", "feat:form-feint", 10).do("bo", "roll", 1).do("ann", "attack:punch", 5).do("ann", "take-back")

    assert numbers(fight, "punch")[:2] == (0, 11)


def test_a_turn_does_not_end_itself_while_a_free_punch_is_left():
    fight = table(*art("combat-sense"), data={"sense": "punch"}, orders=engine.Orders())
    fight.apply(gm.SetValue(on="ann", value="ap", to=0))

    assert fight.waiting == {"ann": "turn"}
    assert decide(fight.state, "ann", Bot()).use == "punch"


@pytest.mark.parametrize(
    ("rank", "spend", "av", "grave"),
    [(6, {}, 9, False), (6, {"dojo-chi": 1}, 9, True), (7, {}, 9, True), (7, {"dojo-pull": 1}, 8, False)],
)
def test_arts_are_lethal_and_so_is_a_master_who_does_not_pull_the_blow(rank, spend, av, grave):
    fight = Lesson(*art("chi", rank), bo={"health": 1}).do("ann", "punch", 1, spend=spend)

    assert fight.total == av + 1
    assert ("Bo has a grave wound" in fight.take().log()) == grave


def test_arts_sleep_below_a_main_technique_of_six_and_follow_missed_training():
    assert not Lesson(*art("chi"), ann={"grapple": 5}).choice("ann", "attack:punch").spends
    lapsed = Lesson(*art("chi", 5), ann={"data": {"lapsed": {"art-chi": 9}}})
    assert numbers(lapsed, "punch", spend={"dojo-chi": 1})[2] == 7


def test_the_gm_puts_fire_and_cold_on_iron_will():
    fight = Lesson(*art("iron-will")).gm(gm.SetGauge(on="ann", gauge="iron-will", to=2))

    assert fight.do("bo", do="surrender").ann.health == 34


def test_a_stun_is_a_condition_for_drama_dice():
    both = RULEBOOK.with_modules(["dojo", "drama-dice"])
    fight = Lesson("form-stunning-touch", rulebook=both, pause=True).do("ann", "form-stunning-touch", 5).take()

    assert roll(fight, 1).bo.modules["drama-dice"].drama == 2


def test_a_bot_stuns_a_foe_who_has_much_to_lose_and_throws_its_extra_punches():
    stunner = decide(table("form-stunning-blow").state, "ann", Bot())
    flurry = table(*art("hyper-attack", 6), kick=0, punch=6, grapple=0)

    assert stunner.use == "form-stunning-blow"
    assert engine.advised(flurry.state, "ann", Action("ann", "attack", "punch")).spend == {"dojo-flurry": 1}


def test_bots_finish_fights_with_every_form_and_art_between_them():
    ann = student("ann", *up_to("shaolin", 7), *schema.arts(), data={"sense": "punch"})
    bo = student("bo", *schema.forms())

    results = simulate(duel_setup(ann.sheet, bo.sheet, Rules.of(DOJO)), {}, "seed", range(2))

    assert all(result.winner for result in results)


def test_a_script_plays_fighter_files_with_the_module_on():
    ann = with_items(build("Ann"), *up_to("wing-chun", 4), "form-palm")
    script = {
        "format": "thrash-fight/1",
        "modules": ["dojo"],
        "fighters": {"ann": ann.as_json(), "bo": build("Bo").as_json()},
        "steps": [
            {"initiative": {"ann": 6, "bo": 1}},
            {"by": "ann", "use": "form-palm", "roll": 5},
            {"by": "bo", "do": "take"},
            {"by": "bo", "do": "roll", "roll": 8},
        ],
    }

    result = play(read_script(script)).to_json()

    assert (result["fighters"]["bo"]["health"], result["fighters"]["bo"]["ap"]) == (28, 0)
    assert play(read_script(script | {"modules": []})).refused[0] == 2


def test_a_sheet_that_the_dojo_cannot_read_is_refused_at_the_start():
    ann = student("ann", "form-palm")
    ann.sheet.modules["dojo"]["riders"] = 7

    with pytest.raises(Refused, match="cannot read the sheet of Ann"):
        Table(rulebook=DOJO, ann=ann)
