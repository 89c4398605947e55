"""Fights set up through the services, with typed dice so that each test knows how they go."""

from dataclasses import replace

from characters.services import ledger
from combat import engine, services
from combat.services import FighterPick


def begun(*sides, seed="a fixed seed", name=""):
    """Each side is a fighter, a `FighterPick` or a list of fighters."""
    picks = []
    for number, side in enumerate(sides, 1):
        for each in side if isinstance(side, list) else [side]:
            picks.append(each if isinstance(each, FighterPick) else FighterPick(each, number))
    fight = services.prepare(campaign=picks[0].fighter.campaign, picks=picks, name=name)
    return services.begin(encounter=fight, by=None, seed=seed)


def direct(fight, action):
    services.act(encounter=fight, action=action, by=None)
    fight.refresh_from_db()


def do(fight, key, choice, roll=None, **fields):
    fight.refresh_from_db()
    action = engine.action_for(fight.state, key, choice)
    direct(fight, replace(action, dice={"roll": roll} if roll else {}, **fields))


def set_value(fight, key, value, to):
    direct(fight, engine.gm_actions.SetValue(on=key, value=value, to=to))


def orders(fight, key, **chosen):
    direct(fight, engine.SetOrders(on=key, orders=engine.Orders(**chosen)))


def in_order(fight, *keys):
    """Settles initiative so that they act in this order."""
    for place, key in enumerate(keys):
        set_value(fight, key, "initiative", 50 - place)
    return fight


def knock_out(fight, by="sora", on="gorou", dig=0):
    set_value(fight, on, "health", 1)
    do(fight, by, "attack:kick", on=on, dig=dig)
    do(fight, on, "take")


def destiny(fighter):
    return ledger.balance(fighter).destiny


def waited_on(fight):
    fight.refresh_from_db()
    return {prompt.fighter: prompt.kind for prompt in engine.prompts(fight.state)}


def quick_duel(sora, gorou):
    """At the quick pace, on a seed that gives Sora the first turn."""
    fight = begun(sora, gorou, seed="Sora first")
    assert waited_on(fight) == {"sora": "turn"}
    return fight
