"""Seeded random fights with modules on, under every check of the engine's own random play.

    python -m tests.thrash_site.modules.random_play 1000 drama-dice dojo

A module's tests may have a `random_parts.py` beside them, with any of:

    outfit(rng, build, rulebook) -> Build      gives a random fighter something of the module's
    arrange(rng, setup) -> Setup               changes the fight: its NPCs, its first values
    check(before, action, state, events)       asserts the module's own promises after each step
"""

import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random

from campaigns.rulebook import core_rulebook
from campaigns.rulebook.modules import modules
from characters.rules import make_sheet
from characters.rules.random_fighter import random_fighter
from combat import engine
from combat.engine.odds import odds_of
from tests.combat.engine import random_play as plain

ROSTER = 12


def parts(ids, name):
    labels = (modules()[id].label for id in ids)
    files = (label for label in labels if Path(__file__).with_name(label).joinpath("random_parts.py").exists())
    found = (getattr(import_module(f"tests.thrash_site.modules.{label}.random_parts"), name, None) for label in files)
    return list(filter(None, found))


@cache
def fighter(number, ids):
    rng = Random(number)
    rulebook = core_rulebook().with_modules(ids)
    build = random_fighter(rulebook, rng.randrange(1, 6), rng)
    for outfit in parts(ids, "outfit"):
        build = outfit(rng, build, rulebook)
    return build, rulebook


@cache
def sheet(number, ids):
    return make_sheet(*fighter(number, ids))


def check_what_screens_and_bots_ask(state):
    """Gauges stay in range, the odds can be worked out, and a module advises only what is legal."""
    for fighter in engine.view(state, engine.GM).fighters:
        assert all(0 <= gauge.value <= (gauge.value if gauge.most is None else gauge.most) for gauge in fighter.gauges)
    for prompt in engine.prompts(state)[:1]:
        legal = [each for each in engine.choices(state, prompt.fighter, add_ons=False) if each.legal][:2]
        assert all(0 <= odds.chance <= 1 for odds in odds_of(state, legal).values())
        for choice in legal:
            if plain.accepts(state, choice.action):
                assert plain.accepts(state, engine.advised(state, prompt.fighter, choice.action)), choice


def fight(seed, ids, roster=ROSTER):
    """Plays one fight, and gives the kinds of event that it had."""
    ids = tuple(sorted(ids))

    def arrange(rng, setup):
        flow = next((id for id in ids if modules()[id].own_flow), None)
        ours = engine.Rules.of(core_rulebook().with_modules(ids), flow=flow)
        entrants = tuple(
            it if it.allotment else replace(it, sheet=sheet(rng.randrange(roster), ids), npc=rng.random() < 0.3)
            for it in setup.entrants
        )
        setup = replace(
            setup, rules=replace(setup.rules, numbers=ours.numbers, modules=ours.modules), entrants=entrants
        )
        for change in parts(ids, "arrange"):
            setup = change(rng, setup)
        return setup

    steps = iter(range(seed, sys.maxsize))

    def check(before, action, state, events):
        if next(steps) % 5 == 0:
            check_what_screens_and_bots_ask(state)
        for own in parts(ids, "check"):
            own(before, action, state, events)

    return plain.fight(seed, roster, arrange=arrange, check=check)


def main(count, *ids):
    kinds = Counter()
    for seed in range(int(count)):
        try:
            kinds += fight(seed, ids, roster=100)
        except Exception:
            print(f"seed {seed} fails")
            raise
    print(f"{count} fights, {kinds.total()} events, no faults")
    print(", ".join(f"{kind} {number}" for kind, number in kinds.most_common() if ":" in kind))


if __name__ == "__main__":
    main(*sys.argv[1:])
