"""The figures, from events alone."""

from dataclasses import replace

import pytest

from combat.commentary.careers import Career, Summary
from combat.commentary.exchanges import ShownRoll, last_exchange
from combat.commentary.highlights import blows, knock_outs
from combat.commentary.moments import Logged, Moment, moments_up_to
from combat.engine import GM, SPECTATOR, Event

WIN = Summary("won", 2, 5, {"Kick": 9}, 1, 0, 9, 1, False)


def event(kind, who, on=None, **data):
    return Event(kind, {"who": who, "name": who.title(), **({"on": on, "on_name": on.title()} if on else {}), **data})


def attack(who, on, number=1, kind="attack", total=12):
    roll = {"dice": [total - 10], "total": total}
    return event(kind, who, on, move="Flurry", hit="Jab", number=number, is_super=False, roll=roll)


def hit(on, by, damage):
    return event("hit", on, by, move="Jab", damage=damage)


def moments(*steps):
    return [Moment(number, tuple(events)) for number, events in enumerate(steps, 1)]


def kinds(told):
    return [[each.kind for each in moment.events] for moment in told]


def test_a_story_leaves_out_what_was_undone_and_what_the_viewer_may_not_know():
    log = [
        Logged(1, 0, [Event("a")]),
        Logged(2, 1, [Event("undone")]),
        Logged(4, 1, [Event("secret", audience=("boss",))]),
        Logged(5, 4, [Event("b")]),
    ]

    assert kinds(moments_up_to(log, 5, GM)) == [["a"], ["secret"], ["b"]]
    assert kinds(moments_up_to(log, 5, SPECTATOR)) == [["a"], ["b"]]
    assert kinds(moments_up_to(log[-1:], 5, GM)) == [["b"]]


def test_a_second_correction_keeps_the_part_of_the_first_that_still_holds():
    note = Event("die-corrected")
    log = [
        Logged(1, 0, [Event("turn")]),
        Logged(2, 1, [Event("wrong-attack")]),
        Logged(3, 2, [Event("wrong-dodge"), Event("hit")]),
        Logged(4, 3, [note, Event("attack"), Event("wrong-dodge"), Event("hit")], replaces=3),
        Logged(5, 4, [note, Event("dodge")], replaces=2),
    ]

    assert kinds(moments_up_to(log, 5, GM)) == [["turn"], ["attack", "dodge"]]


def test_a_combo_is_one_move_on_one_fighter():
    told = moments(
        [attack("sora", "gorou"), hit("gorou", "sora", 4), hit("thug", "sora", 4)],
        [attack("sora", "gorou", 2), event("blocked", "gorou", "sora", move="Jab", damage=1)],
        [attack("sora", "gorou", 3), hit("gorou", "sora", 5)],
        [attack("sora", "gorou"), hit("gorou", "sora", 6)],
    )

    assert [(blow.combo, blow.combo_damage) for blow in blows(told)] == [(1, 4), (1, 4), (0, 0), (2, 9), (1, 6)]
    assert {blow.move for blow in blows(told)} == {"Flurry"}


def test_a_wall_finishes_for_whoever_threw_them_and_the_gm_for_nobody():
    out = event("drops-out", "gorou", status="out")
    thrown = moments([attack("sora", "gorou"), hit("gorou", "sora", 4)], [event("crash", "gorou", damage=2), out])
    ruled = moments([attack("sora", "gorou"), hit("gorou", "sora", 4)], [out])

    assert [fall.blow.by for fall in knock_outs(thrown)] == ["sora"]
    assert [fall.blow for fall in knock_outs(ruled)] == [None]


def test_an_exchange_stays_in_the_spotlight_until_something_else_happens():
    steps = [
        [attack("sora", "gorou")],
        [attack("gorou", "sora", kind="counter", total=11), event("digs", "gorou", total=14)],
        [hit("sora", "gorou", 7), event("turn", "gorou")],
    ]
    clash = last_exchange(moments(*steps), pending=False)

    assert (clash.verdict, clash.damage) == ("Counter", 7)
    assert clash.throws == {"sora": ShownRoll("Jab", (2,), 12), "gorou": ShownRoll("Jab", (1,), 14)}
    assert last_exchange(moments(*steps, [event("stands", "gorou")]), pending=False) is None


@pytest.mark.parametrize(
    ("outcomes", "streak", "best"),
    [("", 0, 0), ("won won lost won", 1, 2), ("won left won", 2, 2), ("won drew", 0, 1)],
)
def test_streaks(outcomes, streak, best):
    career = Career.of(replace(WIN, outcome=outcome) for outcome in outcomes.split())

    assert (career.streak, career.best_streak) == (streak, best)


def test_a_career_adds_up_its_fights():
    loss = Summary.from_json(Summary("lost", 3, 36, {"Kick": 7, "Punch": 20}, 0, 1, 7, 3, False).to_json())
    career = Career.of([WIN, loss])

    assert (career.won, career.lost, career.dealt, career.taken) == (1, 1, 36, 41)
    assert (career.biggest_hit, career.longest_combo, career.moves) == (9, 3, [("Punch", 20), ("Kick", 16)])
