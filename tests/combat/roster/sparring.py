"""Seeded fights between sides that all follow one plain policy, for weighing NPCs against the quick starts.

Everyone uses their best free defence, and the attack with the most expected damage for its AP. Nobody counters, digs
deep or saves AP on purpose, and there is no map. A squad shares its attacks out. For the whole table, run
`python -m tests.combat.roster.sparring`.
"""

from functools import cache
from random import Random
from statistics import mean

from campaigns.rulebook import core_rulebook
from characters.rules import make_sheet
from characters.rules.ready import build_of, quick_starts
from combat import engine
from combat.roster.lists import move_lists
from thrash_site.hub.demo.brawl import ORDERS, worth

BOOK = core_rulebook()
RULES = engine.Rules.of(BOOK)
LONGEST = 40  # rounds


@cache
def heroes(level):
    return [make_sheet(build_of(start, BOOK, level), BOOK) for start in quick_starts(BOOK)]


def next_action(state, dice):
    key = engine.prompts(state)[0].fighter
    legal = {choice.id: choice for choice in engine.choices(state, key) if choice.legal}
    foes = [each.key for each in state.fighters.values() if each.side != state.fighters[key].side and not each.out]
    if "stand" in legal:
        return legal["stand"].action
    if attacks := [choice for choice in legal.values() if choice.action.do == "attack"]:
        foe = dice.choice(foes)
        best = max(attacks, key=lambda choice: worth(choice, state.sheet(foe)))
        open_to_it = [target.key for target in best.targets if not target.reason]
        return best.act(on=foe) if foe in open_to_it else best.action
    return next(legal[id] for id in ("end-turn", "pass", "take", *legal) if id in legal).action


def spar(party, foe, seed):
    """Whether the party won, the share of its Health that it lost, and in how many rounds."""
    entrants = [engine.Entrant(f"hero-{n}", sheet, side="heroes", orders=ORDERS) for n, sheet in enumerate(party)]
    state, _ = engine.start(engine.Setup(str(seed), RULES, (*entrants, foe)))
    dice = Random(seed)
    while not state.over and state.round < LONGEST:
        state, _ = engine.apply(state, next_action(state, dice))
    left = sum(state.fighters[each.key].health for each in entrants)
    return state.winner == "heroes", 1 - left / sum(sheet.health.total for sheet in party), state.round


def record(move_list, level, fights):
    """The means of `spar`: each quick start in turn against a lone NPC, or four of them against a squad."""
    size, pool = 4 if move_list.squad else 1, heroes(level)
    foe = move_list.npc(level).entrant("foe", RULES, players=size, orders=ORDERS)
    parties = ([pool[(n + 3 * place) % len(pool)] for place in range(size)] for n in range(fights))
    results = [spar(party, foe, f"{move_list.id}-{level}-{n}") for n, party in enumerate(parties)]
    return tuple(mean(column) for column in zip(*results, strict=True))


if __name__ == "__main__":
    print("By level: the heroes' wins / their Health lost / rounds")
    for each in move_lists().values():
        records = (record(each, level, 20 if each.squad else 100) for level in range(6))
        print(f"{each.id:23}", *(f"{won:5.0%}/{lost:3.0%}/{rounds:3.1f}" for won, lost, rounds in records), flush=True)
