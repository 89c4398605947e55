"""How even the demo's fighters are. Run `python -m tests.thrash_site.hub.demo_balance`."""

from functools import reduce
from itertools import combinations

from characters.rules import make_sheet
from characters.rules.growth import grow
from characters.rules.ready import quick_start
from combat import engine
from tests.combat.roster.sparring import BOOK, LONGEST, RULES
from thrash_site.hub.demo.brawl import ORDERS, next_action
from thrash_site.hub.demo.cast import CAST

DUELS = 300


def sheet(start):
    return make_sheet(
        reduce(lambda build, bought: grow(build, BOOK, bought), CAST[start], quick_start(start, BOOK, 1)), BOOK
    )


def winner(sheets, seed):
    entrants = tuple(engine.Entrant(key, each, side=key, orders=ORDERS) for key, each in sheets)
    state, _ = engine.start(engine.Setup(f"balance-{seed}", RULES, entrants))
    while not state.over and state.round < LONGEST:
        state, _ = engine.apply(state, next_action(state))
    return state.winner


if __name__ == "__main__":
    for pair in combinations([(start, sheet(start)) for start in CAST], 2):
        wins = sum(winner(pair[:: 1 if seed % 2 else -1], seed) == pair[0][0] for seed in range(DUELS))
        print(f"{pair[0][0]} beats {pair[1][0]} in {wins / DUELS:.0%} of {DUELS} duels", flush=True)
