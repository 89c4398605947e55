from .dojo import Scene
from .scenarios import BATTERIES, combo


def punched(roll=5, **bo):
    """Ann's Punch is at 14."""
    return Scene(bo=bo).do("ann", "punch", roll)


def test_a_tie_goes_to_the_defender():
    assert punched().do("bo", "dodge", 6).bo.health == 36
    assert punched().do("bo", "dodge", 5).bo.health == 30


def test_each_defence_makes_the_next_worse_until_the_round_ends():
    scene = punched().do("bo", "dodge", 1).do("ann", "punch", 5).do("bo", "block", 10).do("ann", "punch", 5)
    assert scene.choice("bo", "defend:dodge").av.working == "Finesse 4 + Evade 4 − earlier defences 4"
    assert scene.take().next_round().bo.defenses == 0


def test_a_makeshift_counter_is_dearer_and_worse_and_is_no_defence():
    scene = punched().do("bo", "punch", 8, as_="counter")
    assert (scene.ann.health, scene.bo.health, scene.bo.ap, scene.bo.defenses) == (30, 36, 3, 0)


def test_a_tied_counter_lands_both_even_when_both_fall():
    scene = Scene(ann={"health": 6}, bo={"health": 6}).do("ann", "punch", 5).do("bo", "punch", 7, as_="counter")
    assert (scene.ann.out, scene.bo.out, scene.state.over, scene.state.winner) == (True, True, True, None)


def test_a_partial_counter_that_works_takes_half_through_hardening_and_the_knock_down():
    scene = Scene(bo={"traits": ["body-hardening"]}).do("ann", "throw", 5).do("bo", "punch", 4, as_="partial-counter")
    assert (scene.ann.health, scene.bo.health, scene.bo.prone) == (30, 32, True)


def test_a_failed_partial_counter_is_knocked_back_as_if_from_nothing():
    scene = Scene(ann={"moves": ["blast-knuckle"]}).do("ann", "blast-knuckle", 5)
    scene.do("bo", "punch", 2, as_="partial-counter")
    assert (scene.bo.health, scene.bo.prone, scene.told("knocked-back")[0]["hexes"]) == (22, True, 4)


def test_an_abort_costs_one_more_and_the_attack_is_lost():
    scene = punched().do("bo", "punch", 9, as_="counter").do("ann", "dodge", 8, as_="abort")
    assert (scene.ann.health, scene.ann.ap, scene.bo.health) == (36, 3, 36)


def test_nobody_aborts_in_mid_air():
    scene = Scene().do("ann", "jump").do("ann", "punch", 1).do("bo", "punch", 9, as_="counter")
    scene.refuses("cannot use Dodge now", "ann", "dodge", 10, as_="abort")
    assert (scene.ann.health, scene.ann.jump) == (30, None)


def test_only_some_attacks_work_in_the_air_and_landing_ends_the_turn():
    scene = Scene().do("ann", "jump")
    scene.refuses("in the air", "ann", "throw", 5)
    assert scene.do("ann", do="land").waiting == {"bo": "turn"}


class TestCombos:
    def opened(self, *parts, add=(), **bo):
        return Scene(ann={"moves": [combo("combo", 4, *parts)]}, bo=bo).do("ann", "combo", 5, add=add)

    def test_a_miss_does_not_stop_one_and_it_cannot_be_dropped(self):
        scene = self.opened("punch", "kick").do("bo", "dodge", 10)
        scene.refuses("roll the next hit", "ann", do="end-turn")
        assert scene.next_hit(5).take().bo.health == 29

    def test_a_knock_down_waits_for_the_end(self):
        scene = self.opened("throw", "kick").take()
        assert not scene.bo.prone
        assert scene.next_hit(1).do("bo", "dodge", 10).bo.prone

    def test_a_winning_counter_stops_one(self):
        assert self.opened("punch", "kick").do("bo", "punch", 10, as_="counter").waiting == {"ann": "turn"}

    def test_a_knock_out_stops_one(self):
        assert self.opened("punch", "kick", health=6).take().state.winner == "ann"

    def test_a_template_changes_every_av_and_the_first_damage(self):
        scene = self.opened("punch", "kick", add=["heavy-strike"]).take().next_hit(5)
        assert (scene.total, scene.ann.ap, scene.take().bo.health) == (12, 1, 36 - 9 - 7)

    def test_as_a_counter_the_rest_follows_without_the_penalty(self):
        scene = punched(moves=[combo("combo", 3, "punch", "kick")]).do("bo", "combo", 10, as_="counter")
        assert scene.next_hit(5, "bo").total == 13

    def test_as_a_counter_nothing_follows_a_dodged_first_hit(self):
        scene = punched(moves=[combo("combo", 3, "punch", "kick")]).do("bo", "combo", 10, as_="counter")
        assert scene.do("ann", "dodge", 10, as_="abort").waiting == {"ann": "turn"}

    def test_a_defensive_one_follows_only_a_defence_that_works(self):
        def answered(roll):
            return punched(moves=[combo("combo", 3, "dodge", "kick")]).do("bo", "combo", roll)

        assert answered(5).waiting == {"ann": "turn"}
        assert answered(6).next_hit(5, "bo").take("ann").ann.health == 29

    def test_a_defensive_one_interrupts_a_combo_which_then_goes_on(self):
        scene = self.opened("punch", "kick", moves=[combo("combo", 3, "dodge", "kick")]).do("bo", "combo", 10)
        assert scene.next_hit(5, "bo").take("ann").waiting == {"ann": "next-hit"}


class TestKnockDowns:
    def test_the_prone_defend_badly_and_must_stand_to_attack(self):
        scene = Scene().do("ann", "throw", 5).take().do("ann", "punch", 5)
        assert scene.choice("bo", "defend:dodge").av.total == 6
        scene.take().end_turn().refuses("you are prone", "bo", "punch", 5)
        assert scene.do("bo", do="stand").bo.ap == 4

    def test_whoever_stood_stays_up_until_their_next_turn_ends(self):
        scene = Scene(bo={"stamina": 9}).do("ann", "throw", 5).take().end_turn().do("bo", do="stand")
        assert not scene.next_round(ann=6, bo=1).do("ann", "throw", 5).take().bo.prone
        assert scene.next_round(ann=6, bo=1).do("ann", "throw", 5).take().bo.prone

    def test_a_hit_that_does_no_damage_floors_nobody(self):
        scene = Scene(bo={"traits": ["body-hardening"] * 9}).do("ann", "throw", 5).do("bo", "dodge", 5)
        assert (scene.bo.health, scene.bo.prone) == (36, False)

    def test_a_recovery_must_beat_the_attack(self):
        def recovers(roll):
            scene = Scene(ann={"moves": ["hurl"]}).do("ann", "hurl", 5).do("bo", "dodge", 1)
            scene.do("bo", do="recover", roll=roll)
            return scene.bo.prone, [told["hexes"] for told in scene.told("knocked-back")]

        assert [recovers(5), recovers(6), recovers(7)] == [(True, [2]), (False, [1]), (False, [])]


class TestHolds:
    def held(self, **others):
        return Scene(ann={"moves": ["smashing-hold"]}, **others).do("ann", "smashing-hold", 5, on="bo").take()

    def test_a_repeat_is_cheaper_and_cannot_be_blocked_or_countered(self):
        scene = self.held().do("ann", "smashing-hold", 5)
        scene.refuses("while you are held", "bo", "block", 10)
        scene.refuses("you are held", "bo", "punch", 10, as_="counter")
        assert (scene.ann.ap, scene.do("bo", "escape", 5).ann.hold) == (1, None)

    def test_escaping_on_your_own_turn_needs_the_higher_total(self):
        scene = self.held().end_turn().do("bo", do="escape", roll=5, against=5)
        assert scene.ann.hold
        assert (scene.do("bo", do="escape", roll=6, against=5).ann.hold, scene.bo.ap) == (None, 4)

    def test_it_ends_when_the_holder_does_anything_else(self):
        assert self.held().do("ann", "dash").ann.hold is None

    def test_it_ends_when_the_holder_is_hurt(self):
        scene = self.held(cy={}).end_turn().end_turn().do("cy", "punch", 5, on="ann")
        assert scene.ann.hold
        assert scene.take("ann").ann.hold is None


class TestDestiny:
    def test_digging_is_capped_at_twelve_or_the_rolls_own_total(self):
        scene = Scene(ann={"destiny": 20})
        scene.refuses("at most 6", "ann", "punch", 1, dig=7)
        assert scene.do("ann", "punch", 9, dig=9).total == 36

    def test_both_may_dig_after_the_roll_in_turn(self):
        scene = Scene(ann={"destiny": 2}, bo={"destiny": 1}).do("ann", "punch", 5).do("bo", "dodge", 5)
        scene.do("bo", do="dig", destiny=1).do("ann", do="dig", destiny=1)
        assert (scene.bo.health, scene.ann.destiny, scene.bo.destiny) == (30, 1, 0)

    def test_a_second_wind_is_free_of_ap_and_stops_at_full_health(self):
        scene = Scene(ann={"destiny": 5, "health": 30})
        scene.refuses("from 1 to 2", "ann", do="second-wind", destiny=3)
        assert (scene.do("ann", do="second-wind", destiny=2).ann.health, scene.ann.ap, scene.ann.destiny) == (36, 6, 3)

    def test_a_duel_levels_health_and_shuts_others_out(self):
        scene = Scene(ann={"destiny": 7, "health": 17}, cy={}).do("ann", do="duel", on="bo")
        assert (scene.ann.health, scene.ann.destiny) == (25, 1)
        scene.refuses("in a duel", "ann", "punch", 5, on="cy")
        scene.end_turn().end_turn().refuses("in a duel", "cy", "punch", 5, on="bo")


class TestWeapons:
    def test_a_disarmed_weapon_is_anyones(self):
        scene = Scene(bo={"moves": ["sword"]}).do("ann", "punch", 5, add=["disarm"]).take().do("bo", do="roll", roll=5)
        assert (scene.bo.health, scene.bo.hands) == (36, ())
        assert scene.do("ann", do="pick-up", weapon="sword").do("ann", "sword", 5).take().bo.health == 27
        scene.end_turn().refuses("needs your sword in hand", "bo", "sword", 5)

    def test_a_super_tests_the_grip_at_fourteen(self):
        def keeps(roll):
            scene = Scene(ann={"moves": ["final-murder"], "super": 10}, bo={"moves": ["sword"]})
            return scene.do("ann", "final-murder", 5).take().do("bo", do="roll", roll=roll).bo.hands

        assert [keeps(5), keeps(6)] == [(), ("sword",)]

    def test_a_second_weapon_goes_to_the_off_hand(self):
        scene = Scene(ann={"moves": ["sword", "knife"]}).do("ann", do="ready", weapon="knife")
        assert scene.choice("ann", "attack:knife").av.total == 6
        scene.do("ann", do="sheathe", weapon="sword")
        assert (scene.choice("ann", "attack:knife").av.total, scene.ann.ap) == (8, 4)


def test_a_move_dearer_than_the_cap_needs_a_full_pool_and_leaves_a_debt():
    ann = {"moves": [combo("super-combo", 6, "kick")], "super": 10, "traits": BATTERIES}
    Scene(ann=ann | {"ap": 2}).refuses("needs a full pool", "ann", "super-combo", 5, add=["heavy-strike"])
    scene = Scene(ann=ann).do("ann", "super-combo", 5, add=["heavy-strike"]).take()
    assert (scene.ann.ap, scene.next_round(ann=1, bo=1).ann.initiative, scene.ann.ap) == (-1, 3, 2)
