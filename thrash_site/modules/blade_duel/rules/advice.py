"""How a bot duels: it takes the choice with the best expected lead in Health by the end of the round."""

from combat.engine import Action, Choice, Fighter, State, choices

from . import chances, records
from .records import DUEL, foe_of
from .techniques import PLAIN_STRIKE, Technique
from .verbs import declared

KI_WORTH = 0.05  # in Health: enough not to waste it
ROUNDS_TO_COME = 2  # of bleeding, if it is left


def advise(state: State, me: Fighter) -> Action | None:
    legal = [choice for choice in choices(state, me.key, add_ons=False) if choice.legal and choice.group != "leave"]
    best = max(legal, key=lambda choice: _worth(state, me, choice) - KI_WORTH * choice.cost.ki, default=None)
    return best.action if best else None


def _volley(state: State, me: Fighter, strikes: int, guard: int) -> float:
    """The damage to expect from that many plain strikes."""
    parried, harm = max(0, min(strikes, guard)), records.harm(me, PLAIN_STRIKE)
    landing = parried * float(chances.through_guard(state, me, PLAIN_STRIKE)) + strikes - parried
    return landing * (harm.total if harm else 0)


def _worth(state: State, me: Fighter, choice: Choice) -> float:
    foe, action, odds = foe_of(state, me), choice.action, chances.odds(state, me, choice)
    own, other = DUEL.own(me), DUEL.own(foe)
    if odds is None:
        return -1
    chance = float(odds.chance)

    def drained(technique: Technique | None) -> int:
        return technique.guard if technique else 0

    if action.do == "declare":
        left = other.guard - drained(records.opening_of(state, declared(own, action.use)))
        ahead = chance * _volley(state, me, own.strikes, left) - (1 - chance) * _volley(
            state, foe, other.strikes, own.guard
        )
        return odds.dealt.mean + ahead + (action.use == "tend") * _relief(state, me)
    if action.do == "strike":
        left, more = other.guard - 1, own.strikes - 1
        landed = _volley(state, me, more, left - drained(records.strike_of(state, action.use)))
        return odds.dealt.mean + chance * landed + (1 - chance) * _volley(state, me, more, left)
    return odds.dealt.mean - odds.taken.mean + chance


def _relief(state: State, me: Fighter) -> int:
    """The value of tending a wound: the Health that it saves, or all of it for one who would bleed out."""
    loss = state.rules["blade-bleeding"]
    return state.sheet(me.key).health.total if me.health <= loss else loss * ROUNDS_TO_COME
