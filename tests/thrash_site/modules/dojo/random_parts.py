from characters.rules import Pick
from thrash_site.modules.dojo.rules import schema
from thrash_site.modules.dojo.rules.student import SENSES

from .students import art, up_to, with_items


def outfit(rng, build, rulebook):
    items = up_to(rng.choice(list(schema.shipped_styles())), rng.randint(1, 3)) + rng.sample(list(schema.forms()), 12)
    for id in rng.sample(list(schema.arts()), rng.randrange(4)):
        items += art(id.removeprefix("art-"), rng.choice([3, 4, 7]))
    weapons = [Pick(id="sword", key="dojo-sword")] * (rng.random() < 0.4)
    build = build.replace(techniques={**build.techniques, "punch": 6}, maneuvers=(*build.maneuvers, *weapons))
    return with_items(build, *items, sense=rng.choice(list(SENSES)), skill="taunt")


def check(before, action, state, events):
    tests = state.modules["dojo"]
    assert not tests.due or state.exchange or state.contest or state.modules.keys() != {"dojo"}
    assert not state.over or not any(me.health and me.modules["dojo"].soaked for me in state.fighters.values())
