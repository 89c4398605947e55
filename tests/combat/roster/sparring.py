"""Seeded fights between default bots, with no map, for weighing NPCs against the quick starts.

For the whole table, run `python -m tests.combat.roster.sparring`.
"""

from functools import cache
from statistics import mean

from campaigns.rulebook import core_rulebook
from characters.rules import make_sheet
from characters.rules.ready import build_of, quick_starts
from combat import engine
from combat.engine.bots import simulate
from combat.npcs import move_lists

BOOK = core_rulebook()
RULES = engine.Rules.of(BOOK)


@cache
def heroes(level):
    return [
        engine.Entrant(start.id, make_sheet(build_of(start, BOOK, level), BOOK), side="heroes")
        for start in quick_starts(BOOK)
    ]


def spar(party, foe, seed):
    """Whether the party won, the share of its Health that it lost, and in how many rounds."""
    (result,) = simulate(engine.Setup("", RULES, (*party, foe)), {}, seed, [0])
    left = sum(result.health[each.key] for each in party)
    return result.winner == "heroes", 1 - left / sum(each.sheet.health.total for each in party), result.rounds


def record(move_list, level, fights):
    """The means of `spar`: each quick start in turn against a lone NPC, or four of them against a squad."""
    size, pool = 4 if move_list.squad else 1, heroes(level)
    foe = move_list.npc(level).entrant("foe", RULES, players=size)
    parties = ([pool[(n + 3 * place) % len(pool)] for place in range(size)] for n in range(fights))
    results = [spar(party, foe, f"{move_list.id}-{level}-{n}") for n, party in enumerate(parties)]
    return tuple(mean(column) for column in zip(*results, strict=True))


if __name__ == "__main__":
    print("By level: the heroes' wins / their Health lost / rounds")
    for each in move_lists().values():
        records = (record(each, level, 20 if each.squad else 100) for level in range(6))
        print(f"{each.id:23}", *(f"{won:5.0%}/{lost:3.0%}/{rounds:3.1f}" for won, lost, rounds in records), flush=True)
