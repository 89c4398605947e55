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


def answer(decision: Decision) -> Iterator[Action]:
    incoming_hit = IncomingHit(decision)
    options = incoming_hit.defenses()
    options += incoming_hit.counters(max(options, key=lambda option: option[0])[0])
    return map(incoming_hit.aimed, decision.in_order(options))


def react(decision: Decision) -> Iterator[Action]:
    exchange, key = decision.state.exchange, decision.me.key
    assert exchange
    options = [(0.0, Action(key, "pass")), *_digs(decision)]
    losing = (lead(exchange) <= 0) == (exchange.attack.by == key)
    if not (losing and decision.skill.plans and incoming(decision.state, decision.me).by != key):
        return iter(decision.in_order(options))
    incoming_hit = IncomingHit(decision)
    stands = incoming_hit.as_it_stands()
    options += ((value - stands, action) for value, action in incoming_hit.defenses())
    return map(incoming_hit.aimed, decision.in_order(options))


def _digs(decision: Decision) -> Iterator[Option]:
    """The options of digging deep. They are rare enough to be worth the exact odds."""
    for choice in decision.offered("dig") if decision.me.destiny and decision.skill.plans else ():
        assert choice.amount
        least, stands = choice.amount.default, odds(decision.state, Action(decision.me.key, "pass"))
        for amount in range(least, min(least + 1, choice.amount.most) + 1):  # one more turns a trade into a win
            if stands and (turned := odds(decision.state, choice.act(amount=amount))):
                swing = turned.dealt.mean - stands.dealt.mean + stands.taken.mean - turned.taken.mean
                finish = (turned.knock_out or 0) - (stands.knock_out or 0) + stands.knocked_out - turned.knocked_out
                price = DESTINY * amount * max(1, decision.state.entrant(decision.me.key).rank("stamina"))
                yield swing + KNOCK_OUT * float(finish) - price, choice.act(amount=amount)


def breakfall(decision: Decision) -> Iterator[Action]:
    """Take a breakfall whenever it costs no more than standing up."""
    cheapest = sorted(decision.offered("breakfall"), key=lambda choice: choice.cost.ap)
    return (choice.action for choice in cheapest if choice.cost.ap <= decision.state.rules["stand-ap"])
