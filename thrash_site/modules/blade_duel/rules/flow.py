"""How a duel runs: its rounds, the roll for control, and what a blow does."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from combat.engine import State, kinds
from combat.engine.bout import Bout
from combat.engine.conditions import drop_out

from . import entering
from .records import CONTROL_DIE, DUEL, DuelEvent, DuelRoll, control_bonus, foe_of, harm, opening_of
from .techniques import Technique

_BLEEDS = kinds.Kind[kinds.WordedHarm](f"{DUEL.id}:bleeds")


def asked(state: State) -> Mapping[str, str]:
    duel, fighters = DUEL.shared(state), state.fighters.values()
    if duel.wounded:
        return {duel.wounded: "bleed"}
    if duel.stage == "declare":
        return {me.key: "declare" for me in fighters if DUEL.own(me).grip is None}
    if duel.stage == "control":
        return {me.key: "control" for me in fighters if DUEL.own(me).control is None}
    if state.turn is None:
        return {}
    leader = state.fighters[state.turn]
    if duel.pending:
        return {foe_of(state, leader).key: "parry"}
    return {leader.key: "strike"} if DUEL.own(leader).strikes else {}


def advance(bout: Bout) -> bool:
    if asked(bout.state):
        return False
    stage = DUEL.shared(bout.state).stage
    if stage == "declare":
        DUEL.share(bout, stage="control")
    elif stage == "control":
        _settle_control(bout)
    else:
        _begin_round(bout)
    return True


def show(bout: Bout, **fields: Any) -> None:
    """Record what the duel screen is to show next."""
    DUEL.share(bout, beat=DuelEvent(DUEL.shared(bout.state).beat.number + 1, **fields))


def _begin_round(bout: Bout) -> None:
    number = bout.state.round + 1
    bout.update(round=number, turn=None)
    DUEL.share(bout, stage="declare", attacks=0)
    bout.emit(kinds.ROUND.of({"round": number, "order": [], "text": f"Round {number}. Declare!"}))
    for key, me in bout.state.fighters.items():
        own = DUEL.own(me)
        DUEL.keep(bout, key, strikes=own.full_strikes, guard=own.full_guard, grip=None, opening=None)
        lasting = tuple(each for each in me.modifiers if each.until is None or each.until >= number)
        bout.set(key, modifiers=lasting)
        for ended in (each for each in me.modifiers if each not in lasting):
            bout.emit(kinds.MODIFIER_ENDS.of({"who": key, "modifier": ended.name}))
        if own.bleeding and (loss := bout.rules["blade-bleeding"]):
            text = f"{me.name} bleeds for {loss}."
            _hurt(
                bout,
                _BLEEDS,
                {"who": key, "damage": loss, "text": text, "tone": "hit", "cue": "crash", "shout": f"−{loss}"},
            )


def _settle_control(bout: Bout) -> None:
    state, throws = bout.state, {}
    for key, me in state.fighters.items():
        own = DUEL.own(me)
        throws[key] = DuelRoll(own.control or 0, control_bonus(state, own, DUEL.own(foe_of(state, me))).total)
        DUEL.keep(bout, key, control=None)
    loser, winner = sorted(throws, key=lambda key: throws[key].total)
    high, low = throws[winner].total, throws[loser].total
    if high == low:
        show(bout, title="Control", verdict="Blades lock", throws=throws)
        DUEL.say(bout, "tie", None, f"The blades lock at {high} each. Roll again!", tone="attack", cue="clash")
        return
    bout.update(turn=winner)
    DUEL.share(bout, stage="strikes")
    DUEL.say(bout, "control", winner, f"{bout[winner].name} takes control, {high} to {low}.", tone="attack")
    title, verdict = "Control", ""
    if opening := opening_of(state, DUEL.own(bout[winner])):
        announce(bout, winner, opening, f"{bout[winner].name}'s {opening.name} flashes out!")
        title, verdict = opening.name, apply_technique(bout, winner, opening)
    verdict = verdict or f"{high} to {low}"
    show(bout, title=title, verdict=verdict, by=winner, cuts=bool(opening), sides=CONTROL_DIE, throws=throws)


def announce(bout: Bout, key: str, technique: Technique, text: str, *, cost: str = "", shout: str = "") -> None:
    """Add an "attack" event of the core's kind, so that replays, highlights and careers count it."""
    number, name = DUEL.shared(bout.state).attacks + 1, technique.name
    DUEL.share(bout, attacks=number)
    DUEL.keep(bout, key, drew=True)
    foe = foe_of(bout.state, bout[key]).key
    told: kinds.WordedAttack = {
        "who": key,
        "on": foe,
        "move": name,
        "hit": name,
        "number": number,
        "is_super": False,
        "text": text,
    }
    if shout:
        told["cost"], told["shout"] = cost, shout
    bout.emit(kinds.WORDED_ATTACK.of(told))


def apply_technique(bout: Bout, key: str, technique: Technique) -> str:
    """Does what the technique does on a success, and sums that up in a few words."""
    me, foe, done = bout[key], foe_of(bout.state, bout[key]), []
    if technique.guard:
        lost = min(technique.guard, DUEL.own(foe).guard)
        left = DUEL.own(foe).guard - lost
        DUEL.keep(bout, foe.key, guard=left)
        done.append(f"−{lost} guard" if left else "Guard broken")
        text = f"{me.name}'s {technique.name} leaves {foe.name} with {left or 'no'} guard."
        DUEL.say(bout, "drains", foe.key, text, tone="hit", cue="save", shout=done[0])
    if damage := harm(me, technique):
        text = f"{me.name}'s {technique.name} hits {foe.name} for {damage.total}!"
        _hurt(
            bout,
            kinds.WORDED_HIT,
            {
                "who": foe.key,
                "on": key,
                "damage": damage.total,
                "text": text,
                "move": technique.name,
                "working": damage.working,
            },
        )
        done.append(f"{damage.total} damage")
        opens_a_wound = technique.cut == "full" and damage.total and DUEL.own(me).weapon.bleeds
        if opens_a_wound and not DUEL.own(foe).bleeding and not bout[foe.key].out:
            DUEL.share(bout, wounded=foe.key)
    return ", ".join(done)


def _hurt(bout: Bout, kind: kinds.Kind[kinds.WordedHarm], data: kinds.WordedHarm) -> None:
    key = data["who"]
    left = max(0, bout[key].health - data["damage"])
    bout.set(key, health=left)
    if left and bout[key].health_shown == "exact":
        data["text"] += f" {left} Health left."
    bout.emit_with_health(kind.of(data))
    if not left:
        drop_out(bout, key, "out")


def close(bout: Bout) -> None:
    """End the duel: log the Ki spent, wear the weapons, and give Health on its usual scale."""
    DUEL.share(bout, pending=None, wounded=None)
    for key, me in bout.state.fighters.items():
        own = DUEL.own(me)
        DUEL.keep(bout, key, bleeding=False)
        DUEL.say(bout, "tally", key, f"{me.name} spent {own.ki_spent} Ki.")
        if own.drew and own.weapon.is_real:
            weapon = replace(own.weapon, life=own.weapon.life - 1)
            DUEL.keep(bout, key, weapon=weapon)
            fate = "breaks!" if weapon.is_broken else f"has {weapon.life} life left."
            DUEL.say(bout, "wear", key, f"{me.name}'s {weapon.name.lower()} {fate}")
        if health := health_afterwards(bout.state, key):
            text = f"{me.name} walks away with {health} Health."
            DUEL.say(bout, "health", key, text, private=me.health_shown != "exact")


def health_afterwards(state: State, key: str) -> int | None:
    """Their Health on its usual scale, or None if the GM typed their Health in."""
    facts = entering.facts_of(state.entrant(key))
    return -(-state.fighters[key].health // facts.times) if facts.health_lost is None else None
