"""From a choice to its odds."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from campaigns.rulebook import MoveEffect as Fx
from characters.rules import Move
from combat.engine import flow
from combat.engine.actions import Action, Refused
from combat.engine.chances import Against, Damage, Odds
from combat.engine.choice import Choice
from combat.engine.dice import Roll
from combat.engine.events import Viewer
from combat.engine.frozen import replace
from combat.engine.known import as_known, player_of, total_is_hidden
from combat.engine.offers import judge
from combat.engine.plugins import active_plugins
from combat.engine.state import Contest, Fighter, State

from .distributions import leads, spread
from .trials import Chances, Trial, all_dealt, attack_results, results, with_endless_health


def odds(state: State, action: Action, viewer: Viewer | None = None) -> Odds | None:
    """None for an action that is not legal, or in which no dice are compared."""
    viewer = viewer or player_of(action.by)
    return _odds(as_known(state, viewer), action, viewer) if viewer.plays(action.by) else None


def odds_of(state: State, choices: Iterable[Choice], viewer: Viewer | None = None) -> dict[str, Odds]:
    """For one fighter's choices, each with its default target."""
    wanted = [choice for choice in choices if choice.legal and (state.rules.own_flow or _is_compared(choice))]
    if not wanted:
        return {}
    viewer = viewer or player_of(wanted[0].action.by)
    known = as_known(state, viewer)
    found = {choice.id: _odds(known, choice.action, viewer) for choice in wanted if viewer.plays(choice.action.by)}
    return {id: each for id, each in found.items() if each}


def _is_compared(choice: Choice) -> bool:
    return choice.av is not None or choice.total is not None or bool(choice.check) or choice.action.do == "pass"


def _odds(state: State, action: Action, viewer: Viewer) -> Odds | None:
    try:
        verb, choice = judge(state, action)
    except Refused:
        return None
    if choice.legal and state.rules.own_flow:
        return active_plugins(state)[0].odds(state, state.fighters[action.by], choice)
    if not choice.legal or not _is_compared(choice):
        return None
    if action.do == "pass" and (state.contest or not state.exchange or state.exchange.stage != "react"):
        return None
    trial = Trial(with_endless_health(state), action, (verb, choice))
    after = trial.state
    found: Odds | None
    if choice.needs:
        found = Odds("check", _meets(trial, choice))
    elif after.contest:
        rival = after.contest.rival
        if rival and after.contest.kind != "escape" and not _numbers_known(state.fighters[rival.by], viewer):
            return None  # the odds would give away a number that nobody has seen
        found = Odds("check", _wins(trial, after.contest, action.by))
    elif after.exchange and (choice.av or not choice.check):
        found = _in_an_exchange(state, trial, action.by, viewer)
    else:
        found = Odds("check", Fraction(1)) if choice.check else None
    if found and choice.check:
        check = Trial(state, action, (replace(verb, perform=flow.begin_finesse), choice))
        assert check.state.contest
        found = _only_if(found, _wins(check, check.state.contest, action.by))
    return replace(found, turned_by=choice.amount.default) if found and action.do == "dig" and choice.amount else found


def _numbers_known(fighter: Fighter, viewer: Viewer) -> bool:
    """Whether the viewer may know this fighter's numbers. Hidden Health hides the rest too, until they are rolled."""
    return fighter.health_shown == "exact" or viewer.plays(fighter.key)


def _meets(trial: Trial, choice: Choice) -> Fraction:
    assert choice.av
    dice = tuple(trial.dice[name] for name in choice.pool.names)
    ways = trial.totals(Roll(choice.av, dice, choice.action.dig * trial.rules["dig-bonus"], choice.pool.matching))
    return Fraction(sum(count for total, count in ways.items() if total >= choice.needs), sum(ways.values()))


def _wins(trial: Trial, contest: Contest, me: str) -> Fraction:
    """A rival who has yet to roll is taken to roll one plain die."""
    check, rival = contest.check, contest.rival
    assert check.roll
    totals, against = trial.totals(check.roll), trial.totals(None)
    if rival:
        roll = rival.roll or trial.roll(rival.by, contest.kind, rival.av, name="rival")
        contest, against = replace(contest, rival=replace(rival, roll=roll)), trial.totals(roll)
        to_spare = contest.margin - (check.roll.total - roll.total)
    else:
        to_spare = contest.margin - check.roll.total
    ways = leads(totals, against)
    won = Fraction(sum(count for lead, count in ways.items() if lead + to_spare >= 0), sum(ways.values()))
    return won if check.by == me else 1 - won


def _in_an_exchange(state: State, trial: Trial, me: str, viewer: Viewer) -> Odds | None:
    attack, answer = trial.exchange.attack, trial.exchange.answer
    if attack.roll is None or me not in (attack.by, attack.target):
        return None
    other = state.fighters.get(attack.target if attack.by == me else attack.by)
    numbers_known = other is not None and _numbers_known(other, viewer)
    if answer:
        totals = spread(attack.roll, unknown=total_is_hidden(state, viewer))
        first = results(trial.state, me, totals, trial.totals(answer.roll))
        against = None
    elif attack.by != me or (other and not numbers_known and not other.rolls.get("defense")):
        return None  # the odds would give away a defence that nobody has seen
    else:
        first, answered = attack_results(trial, me)
        against = _manner(answered.choice.maneuver if answered else None)
    losses = all_dealt(first, me)
    dealt = _damage((amount, chance) for (amount, _, _), chance in losses.items())
    taken = _damage((result.taken, chance) for result, chance in first)
    counters = answer and answer.kind in ("counter", "partial")
    return Odds(
        goal="hit" if attack.by == me else "counter" if counters else "defend",
        against=against,
        chance=sum((chance for result, chance in first if result.lands == (attack.by == me)), Fraction(0)),
        dealt=dealt,
        taken=taken,
        buffer=max(buffer for _, _, buffer in losses),
        worn=_damage((amount, chance) for (_, amount, _), chance in losses.items()),
        worn_own=_damage((result.worn_own, chance) for result, chance in first),
        knock_out=dealt.at_least(other.health) if other and numbers_known else None,
        knocked_out=taken.at_least(state.fighters[me].health),
    )


def _manner(defense: Move | None) -> Against:
    """The kind of defence. Its name may be a secret of the GM's."""
    if defense is None:
        return "no defence"
    return "block" if defense.effect(Fx.BLOCK) else "dodge" if defense.effect(Fx.DODGE) else "defence"


def _damage(amounts: Iterable[tuple[int, Fraction]]) -> Damage:
    chances: Chances = defaultdict(Fraction)
    for amount, chance in amounts:
        chances[amount] += chance
    return Damage(dict(sorted(chances.items())))


def _only_if(found: Odds, passes: Fraction) -> Odds:
    """The odds of a move that must first pass a Super Finesse check. If that fails, nothing happens."""

    def thinned(damage: Damage) -> Damage:
        chances = {amount: chance * passes for amount, chance in damage.chances.items()}
        chances[0] = chances.get(0, Fraction(0)) + 1 - passes
        return Damage({amount: chance for amount, chance in sorted(chances.items()) if chance})

    return replace(
        found,
        chance=found.chance * passes,
        dealt=thinned(found.dealt),
        taken=thinned(found.taken),
        worn=thinned(found.worn),
        worn_own=thinned(found.worn_own),
        knock_out=found.knock_out and found.knock_out * passes,
        knocked_out=found.knocked_out * passes,
    )
