"""How a bot meets an attack: by a defence or a counter, and after the dice by an abort, a second chance or Destiny."""

from collections.abc import Iterator

from combat.engine.actions import Action
from combat.engine.odds import odds
from combat.engine.outcomes import lead
from combat.engine.verbs.defenses import incoming

from .decision import Decision, Option
from .incoming_hit import IncomingHit
from .planning import KNOCK_OUT

DESTINY = 1.5  # what a point is worth, against the second wind that it would buy


def answer(mind: Decision) -> Iterator[Action]:
    peril = IncomingHit(mind)
    options = peril.defenses()
    options += peril.counters(max(options, key=lambda option: option[0])[0])
    return map(peril.aimed, mind.in_order(options))


def react(mind: Decision) -> Iterator[Action]:
    exchange, key = mind.state.exchange, mind.me.key
    assert exchange
    options = [(0.0, Action(key, "pass")), *_digs(mind)]
    losing = (lead(exchange) <= 0) == (exchange.attack.by == key)
    if not (losing and mind.skill.plans and incoming(mind.state, mind.me).by != key):
        return iter(mind.in_order(options))
    peril = IncomingHit(mind)
    stands = peril.as_it_stands()
    options += ((value - stands, action) for value, action in peril.defenses())
    return map(peril.aimed, mind.in_order(options))


def _digs(mind: Decision) -> Iterator[Option]:
    """Rare enough to be worth the exact odds."""
    for choice in mind.offered("dig") if mind.me.destiny and mind.skill.plans else ():
        assert choice.amount
        least, stands = choice.amount.default, odds(mind.state, Action(mind.me.key, "pass"))
        for amount in range(least, min(least + 1, choice.amount.most) + 1):  # one more turns a trade into a win
            if stands and (turned := odds(mind.state, choice.act(amount=amount))):
                swing = turned.dealt.mean - stands.dealt.mean + stands.taken.mean - turned.taken.mean
                finish = (turned.knock_out or 0) - (stands.knock_out or 0) + stands.knocked_out - turned.knocked_out
                price = DESTINY * amount * max(1, mind.state.entrant(mind.me.key).rank("stamina"))
                yield swing + KNOCK_OUT * float(finish) - price, choice.act(amount=amount)


def breakfall(mind: Decision) -> Iterator[Action]:
    """Whenever it is no dearer than standing up."""
    cheapest = sorted(mind.offered("breakfall"), key=lambda choice: choice.cost.ap)
    return (choice.action for choice in cheapest if choice.cost.ap <= mind.state.rules["stand-ap"])
