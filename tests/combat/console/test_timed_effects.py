"""A modifier that lasts until the end of its fighter's next turn."""

from tests.combat.console.desk import errors, log_for, replayed, rule, table, undo
from tests.combat.pages import page
from tests.combat.scenes import do, in_order


def daze(client, fight, key, **more):
    return rule(client, fight, key, modifier="Dazed", defense=-2, until_next_turn_ends="on", **more)


def is_dazed(fight, key):
    return any(each.name == "Dazed" for each in fight.state.fighters[key].modifiers)


def test_it_ends_with_their_coming_turn(fight, gm_client):
    daze(gm_client, fight, "gorou")
    assert "Gorou: Dazed (−2 defence AV), to the end of their next turn." in log_for(gm_client, fight)
    assert "Dazed, to end of next turn" in page(gm_client, fight)

    do(fight, "sora", "end-turn")
    assert "Dazed, to end of this turn" in page(gm_client, fight)

    do(fight, "gorou", "end-turn")
    assert not is_dazed(fight, "gorou")
    assert "Dazed wears off for Gorou." in log_for(gm_client, fight)


def test_a_turn_under_way_does_not_count_even_after_waiting(fight, gm_client):
    daze(gm_client, fight, "sora")

    for key, choice in (("sora", "wait"), ("gorou", "end-turn"), ("sora", "end-turn")):
        do(fight, key, choice)
    in_order(fight, "sora", "gorou")
    assert (fight.state.round, is_dazed(fight, "sora")) == (2, True)

    do(fight, "sora", "end-turn")
    assert not is_dazed(fight, "sora")


def test_it_comes_back_with_an_undo_and_plays_from_a_script(fight, gm_client):
    daze(gm_client, fight, "gorou")
    do(fight, "sora", "end-turn")
    do(fight, "gorou", "end-turn")
    assert table(replayed(gm_client, fight)) == table(fight.state)

    undo(fight)

    assert is_dazed(fight, "gorou")
    assert table(replayed(gm_client, fight)) == table(fight.state)


def test_it_cannot_go_by_rounds_as_well(fight, gm_client):
    assert "but not both" in errors(daze(gm_client, fight, "gorou", rounds=2))["modifier"][0]
    assert not is_dazed(fight, "gorou")
