"""What things cost, whether a fighter can pay, and paying."""

from functools import lru_cache

from campaigns.rulebook import FighterEffect, MoveEffect
from characters.rules import Move

from .actions import Action
from .bout import Bout
from .choice import ONE_D10, Choice, Cost, DieSlot, Group
from .plugins import active_plugins
from .state import Fighter, State

_CHECK_DIE = DieSlot("check", label="Super Finesse check")
_cost = lru_cache(maxsize=1024)(Cost)  # few differ, and making a frozen record is slow


def ap_cap(state: State, key: str) -> int:
    return state.entrant(key).allotment or state.rules.ap_cap


def price(state: State, me: Fighter, move: Move, *, more_ap: int = 0, more_super: int = 0) -> Cost:
    """What a move costs this fighter now, before any module changes it."""
    attacks = move.kind in ("attack", "combo")
    ap = max(move.ap.total + more_ap, 1 if attacks else 0)
    if allotment := state.entrant(me.key).allotment:
        return Cost(min(ap, allotment), rationed=move.tier == "super")
    super = move.super.total + more_super
    relief = desperation(state, me) if super else 0
    bonus_ap = min(ap, me.bonus_ap) if attacks and move.tier != "super" else 0
    return _cost(ap, move.ki.total, max(0, super - relief), 0, bonus_ap, bool(relief))


def desperation(state: State, me: Fighter) -> int:
    """How much lower their next Super cost is."""
    cornered = me.health * state.rules["desperation-share"] <= state.sheet(me.key).health.total
    return state.effect(me.key, FighterEffect.DESPERATION) if cornered and not me.was_desperate else 0


def shortfall(state: State, me: Fighter, cost: Cost) -> str | None:
    """Why the fighter cannot pay, or None if they can."""
    ap = cost.ap - cost.bonus_ap
    if ap > 0 and ap > me.ap:
        cap = ap_cap(state, me.key)
        if ap <= cap:
            return f"needs {cost.ap} AP, you have {me.ap + cost.bonus_ap}"
        if me.ap < cap:
            return f"costs {cost.ap} AP, so it needs a full pool of {cap}; you have {me.ap}"
    if cost.ki > me.ki:
        return f"needs {cost.ki} Ki, you have {me.ki}"
    if cost.super > me.super:
        return f"needs {cost.super} Super, you have {me.super}"
    if cost.destiny > me.destiny:
        return f"needs {cost.destiny} Destiny, you have {me.destiny}"
    if cost.rationed and state.round < me.super_ready:
        return f"no other super until round {me.super_ready}"
    return None


def charge(choice: Choice, state: State, me: Fighter, cost: Cost) -> Choice:
    """Put a cost on the choice, as the modules adjust it, and rule the choice out if it cannot be paid."""
    for plugin in active_plugins(state):
        cost = plugin.price(state, me, choice, cost)
    choice.cost = cost
    return choice.unless(shortfall(state, me, cost))


def move_choice(state: State, me: Fighter, action: Action, move: Move, group: Group) -> Choice:
    """The start of every choice that uses a maneuver."""
    choice = Choice(action, move.name, group, state.kit(me.key).unplayable.get(move.key), maneuver=move)
    if move.title != move.name:
        choice.detail = move.title
    if check := move.effect(MoveEffect.FINESSE_CHECK):
        choice.check, choice.dice = check, (_CHECK_DIE,)
    return choice


def most_dig(state: State, me: Fighter, bare_total: int, dug: int = 0) -> int:
    """The most Destiny that can still go on a roll."""
    return max(0, min(me.destiny, (max(state.rules["dig-cap"], bare_total) - dug) // state.rules["dig-bonus"]))


def add_roll(choice: Choice, state: State, me: Fighter) -> Choice:
    """Gives a choice its d10. Until the die is known, digging is capped as if it showed 1."""
    choice.dice += ONE_D10
    if choice.av:
        choice.most_dig = most_dig(state, me, choice.av.total + choice.action.dice.get("roll", 1))
    return choice


def pay(bout: Bout, key: str, choice: Choice) -> None:
    me, cost = bout[key], choice.cost
    bout.set(
        key,
        ap=me.ap - cost.ap + cost.bonus_ap,
        bonus_ap=me.bonus_ap - cost.bonus_ap,
        ki=me.ki - cost.ki,
        super=me.super - cost.super,
        was_desperate=me.was_desperate or cost.desperate,
        super_ready=bout.state.round + bout.rules["npc-super-rounds"] if cost.rationed else me.super_ready,
        acted=me.acted or bout.state.turn == key,
        defenses=0 if choice.maneuver and choice.maneuver.effect(MoveEffect.RESETS_DEFENSE) else me.defenses,
    )
    if cost.destiny:
        bout.spend_destiny(key, cost.destiny, choice.label)
