"""What a blow does to Grit, and to an extra."""

from collections.abc import Callable
from functools import partial

from campaigns.rulebook import Sum
from combat.engine import Choice, Fighter, Rules, State, kinds, targets
from combat.engine.blow import Blow
from combat.engine.bout import Bout
from combat.engine.conditions import hurt
from combat.engine.hexes import distance
from combat.engine.hits import harm_of
from combat.engine.state import Attack

from . import ID
from .degrees import HITS, Degree, degree
from .fire import bought, spend_id
from .opposition import is_extra, tiers
from .records import RECORDS, Buy

GRIT = "Grit"
_AN = {"basic": "A basic hit", "special": "A special hit", "exceptional": "An exceptional hit"}


def base_of(rules: Rules, strength: int, *, armed: bool = False, named: bool = False) -> Sum:
    base = Sum(0).plus("base", rules["grit-damage"])
    if armed:
        base = base.plus(*(("named weapon", rules["grit-named-weapon"]) if named else ("weapon", rules["grit-weapon"])))
    return base.plus("Strength", int(strength >= rules["grit-strength"]))


def base_damage(state: State, key: str, weapon: str | None) -> int:
    own = RECORDS.own(state.fighters[key])
    if own.grit_damage is not None:
        return own.grit_damage
    strength = state.entrant(key).rank("strength")
    return base_of(state.rules, strength, armed=bool(weapon), named=weapon in own.named_weapons).total


def times_the_base(rules: Rules, result: Degree, *, multiplied: bool) -> int | None:
    """By how much the base Grit damage is multiplied, or None if the blow goes past Grit."""
    if result not in HITS:
        return int(result == "tie")
    if multiplied:
        return rules[f"multiplier-{result}"]
    return {"basic": 1, "special": rules["grit-special"]}.get(result)


def outcome_of_choice(state: State, me: Fighter, choice: Choice) -> str:
    """What the first hit of an attack that is on offer would do to its target. Empty if that is just its damage."""
    target = state.fighters.get(state.exchange.attack.by if state.exchange else choice.target or "")
    if not (target and choice.maneuver and choice.damage):
        return ""
    base = base_damage(state, me.key, choice.maneuver.hits[0].weapon)
    return _outcome(state.rules, target, choice.damage.total, base, lambda buy: choice.spent(spend_id(buy)))


def outcome(state: State, attack: Attack) -> str:
    """What the hit that is on its way would do to its target. Empty if that is just its damage."""
    if not (target := state.fighters.get(attack.target)):
        return ""
    base = base_damage(state, attack.owner, state.hit_of(attack).weapon)
    return _outcome(state.rules, target, harm_of(state, attack).total, base, partial(bought, attack))


def _outcome(rules: Rules, target: Fighter, damage: int, base: int, spent: Callable[[Buy], int]) -> str:
    own = RECORDS.own(target)
    if damage and is_extra(own.tier):
        return "out on any hit" if spent("chain") else "out on a special hit"
    if not (damage and own.grit):
        return ""
    base += spent("force") * rules["fire-force-grit"]
    times = [times_the_base(rules, hit, multiplied=bool(spent("multiplier"))) for hit in HITS]
    losses = sorted({min(own.grit, base * each) for each in times if each is not None})
    grit = f"{losses[0]}–{losses[-1]} {GRIT}" if losses[1:] else f"{losses[0]} {GRIT}"
    return f"{grit}, or {damage} damage if exceptional" if None in times else grit


def _result(state: State, blow: Blow) -> Degree:
    """The blow's degree of success. What gets past a partial counter is no more than a tie."""
    if blow.attack and not harm_of(state, blow.attack).total:
        return "failure"
    if blow.kind in ("hit", "intercepted"):
        return degree(state.rules, blow.points)
    return "tie" if blow.kind == "grazed" or (blow.by and not blow.points) else "failure"


def weigh(state: State, blow: Blow) -> None:
    victim = state.fighters[blow.on]
    own = RECORDS.own(victim)
    if is_extra(own.tier):
        _on_an_extra(state, blow, victim)
    elif own.grit and blow.by:
        _on_grit(state, blow, blow.by, victim, own.grit)


def _on_grit(state: State, blow: Blow, by: str, victim: Fighter, grit: int) -> None:
    rules, attack, result = state.rules, blow.attack, _result(state, blow)
    times = times_the_base(rules, result, multiplied=bool(bought(attack, "multiplier")))
    if times is None:
        return
    base = base_damage(state, attack.owner, state.hit_of(attack).weapon) if attack else base_damage(state, by, None)
    base += bought(attack, "force") * rules["fire-force-grit"]
    blow.damage, blow.absorbed, blow.buffer = Sum(0), min(grit, base * times), GRIT
    if not blow.absorbed:
        return
    move = state.hit_of(attack).name if attack else "the intercept"
    if result in HITS:
        how = f"{_AN[result]} with {move}{f', for {base} × {times}' * (times > 1)}!"
    elif blow.kind in ("blocked", "defended"):
        how = f"A tie: {victim.name} stops {move}, but only just."
    else:
        how = f"A glancing blow from {move}."
    left = f"and has {grit - blow.absorbed} left" if grit > blow.absorbed else "the last of it"
    blow.text = f"{how} {victim.name} loses {blow.absorbed} Grit, {left}."


def _on_an_extra(state: State, blow: Blow, victim: Fighter) -> None:
    result = _result(state, blow)
    blow.damage = Sum(0)
    if result == "basic" and not _chains(blow):
        blow.text = f"A basic hit! {victim.name} reels, and will lose their next turn."
    elif result in HITS:
        blow.damage = Sum(state.sheet(victim.key).health.total)
        fate = {"basic": "swept aside", "special": "stunned, and out of the fight", "exceptional": "knocked out cold"}
        blow.text = f"{_AN[result]}! {victim.name} is {fate[result]}."


def _chains(blow: Blow) -> bool:
    return bool(blow.attack and blow.attack.aim == blow.on and bought(blow.attack, "chain"))


def struck(bout: Bout, blow: Blow) -> None:
    victim = bout[blow.on]
    own = RECORDS.own(victim)
    if blow.buffer == GRIT:
        RECORDS.keep(bout, victim.key, grit=max(0, own.grit - blow.absorbed))
    elif own.grit and blow.by and blow.damage.total:
        RECORDS.say(bout, "pierces", victim.key, f"An exceptional hit: it goes straight past {victim.name}’s Grit.")
    elif is_extra(own.tier) and blow.by and (result := _result(bout.state, blow)) in HITS:
        if _chains(blow):
            _chain(bout, bout[blow.by], victim, result)
        elif result == "basic":
            RECORDS.keep(bout, victim.key, reeling=True)


def in_the_chain(state: State, me: Fighter, first: Fighter) -> list[Fighter]:
    """The other extras on that side who are no tougher than the first, nearest first."""
    ladder = list(tiers())
    rung = ladder.index(RECORDS.own(first).tier or "")
    foes = (foe for foe in targets.foes(state, me) if foe.side == first.side and foe.key != first.key)
    weak = (foe for foe in foes if RECORDS.own(foe).tier in ladder[: rung + 1] and not targets.off_limits(me, foe))
    return sorted(weak, key=lambda foe: distance(foe.at, first.at) if foe.at and first.at else 0)


def _chain(bout: Bout, me: Fighter, first: Fighter, result: Degree) -> None:
    for foe in in_the_chain(bout.state, me, first)[: bout.rules[f"chain-{result}"] - 1]:
        hurt(
            bout,
            foe.key,
            foe.health,
            kinds.module_kind(ID, "chain"),
            me.key,
            text=f"The chain takes {foe.name} too!",
            tone="hit",
        )
    if result == "exceptional" and (back := bout.rules["chain-refund"]):
        fire = RECORDS.add_fire(bout, me.key, back)
        RECORDS.say(bout, "refund", me.key, f"{me.name} gets {back} Fire back, and has {fire}.")
