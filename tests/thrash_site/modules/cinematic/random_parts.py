from dataclasses import replace

from thrash_site.modules.cinematic.rules.fire import FIRE_OPTIONS
from thrash_site.modules.cinematic.rules.opposition import is_extra, tiers
from thrash_site.modules.cinematic.rules.sheet import PLUGIN


def outfit(rng, build, rulebook):
    gifts = {
        "discount": rng.choice([None, *FIRE_OPTIONS]),
        "on_counters": rng.sample(list(FIRE_OPTIONS), rng.randrange(3)),
    }
    return PLUGIN.with_data(build, named_weapons=rng.sample(list(rulebook.weapons), 5), **gifts)


def arrange(rng, setup):
    """Most fighters share a side and have Fire in hand, and two of the opposition join in."""

    def heated(entrant):
        modules = {**entrant.modules, "cinematic": {"fire": rng.randrange(7), "allowed": rng.random() < 0.3}}
        return replace(entrant, modules=modules, side="red" if rng.random() < 0.7 else entrant.side)

    foes = (
        rng.choice(list(tiers().values())).npc().entrant(key, setup.rules, side="blue", name=f"<{key}>")
        for key in ("x1", "x2")
    )
    return replace(setup, entrants=(*map(heated, setup.entrants), *foes))


def check(before, action, state, events):
    for me in state.fighters.values():
        own = me.modules["cinematic"]
        assert 0 <= own.grit <= own.full_grit
        assert not (state.over and own.fire)
        assert not (is_extra(own.tier) and own.grit)
    assert not any(
        event.data["damage"] for event in events if event.data.get("buffer") == "Grit" and "damage" in event.data
    )
