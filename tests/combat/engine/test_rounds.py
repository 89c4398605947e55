from combat.engine import EndFight, Join, Npc, Rules
from combat.engine.gm_actions import AddModifier, Remove
from combat.engine.rest import DAY, HOUR, Pools, rested

from .dojo import PATIENT, RULEBOOK, Scene, Table, entrant

RULES = Rules.of(RULEBOOK)
THUG = Npc(
    name="Thug",
    level=1,
    moves=[
        {"name": "Pipe", "ap": 2, "av": 8, "damage": 5},
        {"name": "Haymaker", "ap": 6, "av": 8, "damage": 9, "super": True},
        {"name": "Duck", "kind": "defense", "av": 7},
    ],
)


def test_ties_go_to_agility_and_then_to_whoever_joined_first():
    scene = Scene(cy={"agility": 5}).next_round(ann=3, bo=3, cy=3)
    assert scene.state.order == ("cy", "ann", "bo")


def test_stored_ap_help_initiative_and_stop_at_the_cap():
    scene = Scene().do("ann", "dash").do("ann", "dash").next_round(ann=4, bo=1)
    assert (scene.state.order, scene.ann.ap, scene.bo.ap) == (("bo", "ann"), 5, 6)


def test_waiting_gives_up_your_place_once_a_round():
    scene = Scene(cy={}).do("ann", do="wait", on="bo")
    assert scene.state.order == ("bo", "ann", "cy")
    scene.end_turn().refuses("already waited", "ann", do="wait")


def test_static_initiative_stands_until_someone_asks_to_roll_again():
    table = Table(rules={"static_initiative": True}).do("ann", "end-turn").do("bo", "end-turn")
    assert (table.state.round, table.waiting) == (2, {"ann": "turn"})
    table.do("bo", "reroll").do("ann", "end-turn").do("bo", "end-turn")
    assert table.waiting == {"bo": "initiative"}
    assert table.do("bo", "initiative", 10).state.order == ("bo", "ann")


def test_the_fight_ends_when_one_side_is_left():
    table = Table(ann={"side": "red"}, bo={"health": 1}, cy={"side": "red"}, di={})
    table.do("ann", "attack:punch", on="bo").do("bo", "take")
    assert not table.state.over
    assert (table.do("di", "surrender").state.winner, table.waiting) == ("red", {})
    assert table.log().endswith("Ann and Cy win!")
    table.refuses("The fight is over", "ann", "end-turn")


def test_the_gm_can_end_it_in_mid_exchange():
    table = Table().do("ann", "attack:punch").apply(EndFight(winner="bo"))
    assert (table.state.winner, table.waiting, table.bo.health) == ("bo", {}, 36)


def test_five_thugs_a_latecomer_and_a_leaver():
    thugs = {f"t{n}": THUG.entrant(f"t{n}", RULES, name=f"Thug {n}", side="gang") for n in range(1, 6)}
    table = Table(**thugs)
    table.apply(AddModifier(on="bo", name="Dazed", rounds=3, av=-2))
    table.do("ann", "attack:punch", on="t3").do("t3", "take")
    assert [table.state.fighters[key].health for key in thugs] == [30, 30, 24, 30, 30]

    def play_to_round(number):
        while table.state.round < number:
            key, question = next(iter(table.waiting.items()))
            table.do(key, "end-turn" if question == "turn" else question)

    play_to_round(3)
    while table.state.turn not in thugs:
        table.do(table.state.turn, "end-turn")
    leaver, rest = table.state.turn, table.state.to_act
    table.apply(Join(entrant=entrant("cy"))).apply(Remove(on=leaver))
    assert (table.state.turn, *table.state.to_act) == rest
    assert table.bo.modifiers
    play_to_round(4)
    assert set(table.state.order) == {"ann", "bo", "cy", *thugs} - {leaver}
    assert not table.bo.modifiers


class TestSimplifiedNpcs:
    def test_ap_are_set_each_round_and_never_stored(self):
        scene = Scene(bo=THUG.entrant("bo", RULES, orders=PATIENT))
        assert (scene.bo.health, scene.bo.ap, scene.next_round().bo.ap) == (30, 4, 4)

    def test_a_super_takes_the_whole_allotment_and_comes_once_in_four_rounds(self):
        scene = (
            Scene(ann=THUG.entrant("ann", RULES, orders=PATIENT), bo={"agility": 20})
            .end_turn()
            .do("ann", "haymaker", 5)
            .take()
        )
        assert scene.ann.ap == 0
        ready = [scene.next_round(ann=6, bo=1).end_turn().choice("ann", "attack:haymaker").legal for _ in range(4)]
        assert ready == [False, False, False, True]

    def test_a_squad_can_attack_every_player_once(self):
        squad = THUG.model_copy(update={"squad": True}).entrant("gang", RULES, players=4)
        assert (squad.allotment, squad.sheet.health.total) == (8, 40)


class TestBetweenFights:
    sheet = entrant("ann").sheet

    def test_an_hour_restores_ki_and_stamina_and_each_day_twice_that(self):
        after = [rested(self.sheet, Pools(10, 0), RULES, minutes=minutes) for minutes in (59, HOUR, DAY, 9 * DAY)]
        assert after == [Pools(10, 0), Pools(14, 24), Pools(22, 24), Pools(36, 24)]

    def test_the_reserve_flows_first_and_heals_last(self):
        assert rested(self.sheet, Pools(10, 0, 36), RULES, minutes=2, reserves=1) == Pools(20, 0, 26)
        assert rested(self.sheet, Pools(10, 0, 36), RULES, minutes=HOUR, reserves=1) == Pools(36, 24, 14)
