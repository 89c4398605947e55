"""The exact odds of a duellist's choices."""

from collections.abc import Iterable
from fractions import Fraction

from combat.engine import Choice, Fighter, State
from combat.engine.odds import Damage, Odds

from . import records
from .records import CONTROL_DIE, DUEL, STRIKE_DIE, Duellist, foe_of
from .techniques import Technique
from .verbs import declared


def _faces(sides: int, known: int | None = None) -> range:
    return range(known, known + 1) if known else range(1, sides + 1)


def _beats(mine: Iterable[int], theirs: range, lead: int) -> Fraction:
    pairs = [a + lead > b for a in mine for b in theirs]
    return Fraction(sum(pairs), len(pairs))


def of_control(state: State, own: Duellist, other: Duellist, typed: int | None = None) -> Fraction:
    """The chance of winning the roll for control. After a tie both dice are rolled again."""
    lead = records.control_bonus(state, own, other).total - records.control_bonus(state, other, own).total
    die, mine, theirs = _faces(CONTROL_DIE), _faces(CONTROL_DIE, typed), _faces(CONTROL_DIE, other.control)
    wins, losses = _beats(die, die, lead), _beats(die, die, -lead)
    now = _beats(mine, theirs, lead)
    return now + (1 - now - _beats(theirs, mine, -lead)) * wins / (wins + losses)


def through_guard(state: State, me: Fighter, strike: Technique, typed: int | None = None) -> Fraction:
    """The chance that a strike beats a plain parry."""
    lead = records.strike_bonus(me) - records.parry_bonus(state, foe_of(state, me), strike)
    return _beats(_faces(STRIKE_DIE, typed), _faces(STRIKE_DIE), lead)


def _damage(me: Fighter, technique: Technique | None, chance: Fraction) -> Damage:
    harm = records.harm(me, technique) if technique else None
    if harm is None or not harm.total:
        return Damage()
    return Damage({amount: share for amount, share in ((0, 1 - chance), (harm.total, chance)) if share})


def odds(state: State, me: Fighter, choice: Choice) -> Odds | None:
    action, foe = choice.action, foe_of(state, me)
    typed, pending = action.dice.get("roll"), DUEL.shared(state).pending

    def with_payoff(found: Odds, technique: Technique | None) -> Odds:
        dealt = _damage(me, technique, found.chance)
        return Odds(
            found.goal,
            found.chance,
            dealt,
            found.taken,
            knock_out=dealt.at_least(foe.health) if foe.health_shown == "exact" else None,
            knocked_out=found.taken.at_least(me.health),
        )

    if action.do in ("declare", "control"):
        own = declared(DUEL.own(me), action.use) if action.use else DUEL.own(me)
        return with_payoff(Odds("lead", of_control(state, own, DUEL.own(foe), typed)), records.opening_of(state, own))
    if action.do == "strike":
        strike = records.strike_of(state, action.use)
        return with_payoff(Odds("hit", through_guard(state, me, strike, typed) if choice.dice else Fraction(1)), strike)
    if action.do == "parry" and pending:
        strike, parry = records.strike_of(state, pending.use), records.parry_of(state, action.use)
        lands = _beats([pending.throw.total], _faces(STRIKE_DIE, typed), -records.parry_bonus(state, me, strike, parry))
        return with_payoff(Odds("defend", 1 - lands, taken=_damage(foe, strike, lands)), parry)
    return None
