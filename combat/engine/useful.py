"""Whether a turn has anything useful left. This is no rule: it decides only when `Orders.quick` stops asking."""

from campaigns.rulebook import MoveEffect as Fx
from characters.rules import Move

from .choice import Choice
from .offers import offers
from .state import Fighter, State
from .verbs import verb_table

BADLY_HURT = 1 / 3  # of full Health, which is about one good hit from a knock-out
_BUILD_UPS = (Fx.GAINS_SUPER, Fx.SUPER_PER_AP, Fx.BURN_ROUNDS, Fx.BONUS_AP)


def has_useful_choice(state: State, me: Fighter) -> bool:
    table = verb_table(state)
    choices = (choice for verbs in (table.besides_attacks, table.attacks) for choice in offers(state, me, verbs))
    return any(choice.legal and not choice.minor and _is_useful(state, me, choice) for choice in choices)


def is_badly_hurt(state: State, me: Fighter) -> bool:
    return me.health <= BADLY_HURT * state.sheet(me.key).health.total


def _is_useful(state: State, me: Fighter, choice: Choice) -> bool:
    """Whatever is not known to be idle counts, so a module's verb or a homebrew move keeps the turn open."""
    if choice.action.do == "second-wind":  # someone who has silenced Destiny is still shown the start of the turn
        return is_badly_hurt(state, me) and (me.orders.ask_to_dig or not me.acted)
    if choice.action.do == "use" and choice.maneuver:
        return not _can_be_left(state, me, choice.maneuver)
    return True


def _can_be_left(state: State, me: Fighter, move: Move) -> bool:
    """A plain taunt wins nothing, a Defense Reset can wait for the attack, and moving needs a map to matter."""
    if any(map(move.effect, _BUILD_UPS)):
        return False
    if move.kind == "movement":
        return not state.floor
    return move is state.kit(me.key).taunt or bool(move.effect(Fx.RESETS_DEFENSE) and move.effect(Fx.ANY_TIME))
