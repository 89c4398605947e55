"""A helper for the modules' advice to bots. Pure, like their rules."""

from combat.engine import Action, Choice, Refused, State
from combat.engine.offers import judge


def legal_choice(state: State, action: Action) -> Choice | None:
    """The choice that the action makes, if it is legal now."""
    try:
        choice = judge(state, action)[1]
    except Refused:
        return None
    return choice if choice.legal else None
