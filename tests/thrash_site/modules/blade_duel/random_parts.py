from dataclasses import replace

from thrash_site.modules.blade_duel.rules.records import DUEL
from thrash_site.modules.blade_duel.rules.sheet import PLUGIN


def outfit(rng, build, rulebook):
    return PLUGIN.with_data(
        build, weapon=rng.choice(["katana", "knife", "staff", "fists"]), worn={"knife": rng.choice([0, 19, 20])}
    )


def technique(rng, number):
    parts = {"ki": 4, "recharge": 1, "control": -2, "defense": 2, "guard": 2, "damage": 3, "armed": True}
    some = dict(rng.sample(sorted(parts.items()), 4))
    return {
        "name": f"Art {number}",
        "timing": ("opening", "strike", "parry")[number],
        "cut": rng.choice(["none", "half", "full"]),
        **some,
    }


def arrange(rng, setup):
    values = {"health": 300, "ki": 50, "guard": 0, "strikes": 2, "weapon": "sword", "trained": False, "points": 1}
    entrants = tuple(
        replace(each, side=None, hidden=False, modules={DUEL.id: dict(rng.sample(sorted(values.items()), 2))})
        for each in setup.entrants[:2]
    )
    own = {f"own-{number}": technique(rng, number) for number in range(3)}
    rules = replace(setup.rules, module_settings={DUEL.id: {"techniques": own}})
    return replace(setup, rules=rules, entrants=entrants, floor=None, objects=())


def check(before, action, state, events):
    for key, me in state.fighters.items():
        was, own = DUEL.own(before.fighters[key]), DUEL.own(me)
        assert min(own.strikes, own.guard, own.weapon.life) >= 0
        assert own.weapon.life == was.weapon.life - (state.over and own.drew and own.weapon.is_real)
        if getattr(action, "gm", None) != "set":
            assert before.fighters[key].ki - me.ki == own.ki_spent - was.ki_spent
