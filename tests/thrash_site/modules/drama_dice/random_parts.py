from characters.rules import TraitPick
from characters.rules.loadout import Loadout
from thrash_site.modules.drama_dice.rules.sheet import PLUGIN, attacks


def outfit(rng, build, rulebook):
    edges = [TraitPick(id="power-move", ranks=rng.randint(1, 4)), TraitPick(id="versatile")]
    build = build.replace(traits=(*build.traits, *rng.sample(edges, rng.randrange(3))))
    keys = [move.key for move in attacks(Loadout(build, rulebook))]
    return PLUGIN.with_data(build, power_moves=rng.sample(keys, 3))


def check(before, action, state, events):
    if state.over:
        assert not any(me.modules["drama-dice"].drama for me in state.fighters.values())
