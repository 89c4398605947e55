"""The director of the side view: it turns what one viewer may see of a fight into cues. Pure, and it runs no rule.

    script = direct(view, moments, cast)
    script.still        the picture to rest on
    script.takes        for each of the last few moments, the timed cues that act it out

`static/combat/stage/` plays them, and decides nothing. Lengths are in the units of `characters.figures`: x runs right
from the middle of the stage, and y up from the floor. Times are in milliseconds from the start of a take.

    cast        who is there, and the animation for each of their moves
    cues        the kinds of cue, and the timeline that collects them
    scene       who stands where, and in what state
    acting      playing an animation on the timeline
    blows       an attack, and what meets it
    director    the staging of each kind of event
    script      the takes and the still picture of a fight
"""

from .cast import Performer
from .cues import Cue, Take
from .script import MOMENTS_READ, Script, direct

__all__ = ["MOMENTS_READ", "Cue", "Performer", "Script", "Take", "direct"]
