"""The ready encounter, played by bots under each tactic.

python -m thrash_site.modules.cinematic.rules.trial [FIGHTS [SEED [LEVEL]]]
"""

import sys
from dataclasses import replace

from campaigns.rulebook import core_rulebook
from campaigns.rulebook.modules import modules
from characters.rules import make_sheet
from characters.rules.ready import quick_start
from combat.engine import Entrant, Rules, Setup
from combat.engine.bots import Tally, simulate, wilson
from combat.npcs import copies

from . import ID
from .advice import TACTICS
from .opposition import ready_encounter

PARTY, FOES = "1", "2"


def setup(tactic: str, level: int = 1) -> Setup:
    """The five roles, fresh and with no Destiny."""
    rulebook = core_rulebook().with_modules([ID])
    rules = Rules.of(rulebook)
    party = (
        Entrant(role, make_sheet(quick_start(role, rulebook, level), rulebook), PARTY)
        for role in modules()[ID].catalogue["quick_starts"]
    )
    foes = (each for foe in ready_encounter().foes for each in copies(foe.npc, foe.count, rules, side=FOES))
    return Setup("", rules, (*(replace(each, modules={ID: {"tactic": tactic}}) for each in party), *foes))


def main(fights: str = "1000", seed: str = "trial", level: str = "1") -> None:
    for tactic, name in TACTICS.items():
        tally = Tally.of(simulate(setup(tactic, int(level)), {}, seed, range(int(fights))))
        wins = tally.wins[PARTY]
        low, high = wilson(wins, tally.fights)
        rounds = sum(length * count for length, count in tally.rounds.items()) / tally.fights
        rate = f"{wins / tally.fights:.1%} ({low:.1%} to {high:.1%})"
        sys.stdout.write(f"{name}: won {wins} of {tally.fights}, {rate}, in {rounds:.1f} rounds on average\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
