"""Every change to a fight. Each service returns the encounter as it now is.

To script one:

    fight = prepare(campaign=campaign, picks=[FighterPick(sora, side=1), FighterPick(gorou, side=2)])
    fight = begin(encounter=fight, by=gm_user, seed="any text")     # with no seed, a secret one is drawn
    while fight.is_live:
        state = fight.state
        key = engine.prompts(state)[0].fighter                      # `fight.seats` ties keys to fighters
        choice = next(choice for choice in engine.choices(state, key) if choice.legal)
        fight = act(encounter=fight, action=choice.act(), by=gm_user)

`act` takes the GM's actions (`engine.gm_actions`) too. It does not ask who may: views do. A service that needs more
than one action, or rows of its own beside one, opens a `LockedFight` in its transaction. `after_step.py` lists
all that follows a step.

To list them: `Encounter.objects.listed_for(member)`, narrowed by `.live()` or `.begun()` and sliced. Show a fight by
`str(fight)`, `fight.billing`, `fight.result`, `fight.session` and `fight.get_absolute_url()`.
"""

from .aftermath import restore_after_fights, settle
from .locked import LockedFight
from .party import begin_with_the_party
from .playing import act, end, roll_initiative_for_all, undo
from .preparing import FighterPick, add_side, begin, discard, prepare

__all__ = [
    "FighterPick",
    "LockedFight",
    "act",
    "add_side",
    "begin",
    "begin_with_the_party",
    "discard",
    "end",
    "prepare",
    "restore_after_fights",
    "roll_initiative_for_all",
    "settle",
    "undo",
]
