"""A fight's latest moments as takes, and the still picture that they lead to."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from combat.commentary.highlights import ComboCounter
from combat.commentary.moments import Moment
from combat.engine import View, kinds

from .acting import stride
from .cast import Performer
from .cues import Cue, Take, mirrored
from .director import STAGED, Director
from .scene import Scene

MOMENTS_READ = 24  # enough to know who is in front, and how long a combo has run
MOMENTS_ACTED = 2  # an update that brings more skips the earlier ones


@dataclass(frozen=True)
class Script:
    still: list[Cue]
    takes: list[Take]
    soon: list[Cue]  # what the next take will draw, whatever is chosen

    def mirrored(self) -> "Script":
        """As it is seen from the other corner."""
        takes = [replace(take, cues=[mirrored(cue) for cue in take.cues]) for take in self.takes]
        return Script([mirrored(cue) for cue in self.still], takes, self.soon)


def direct(
    view: View, moments: Sequence[Moment], cast: Mapping[str, Performer], winners: Collection[str] = ()
) -> Script:
    """`moments` lead up to `view`, and `cast` has everyone in it."""
    moments = moments[-MOMENTS_READ:]
    earlier, acted = moments[:-MOMENTS_ACTED], moments[-MOMENTS_ACTED:]
    if _is_opening(earlier):  # at the quick pace it all comes in one update, and the splash is not to be skipped
        earlier, acted = (), moments
    scene, counter = Scene(view, cast), ComboCounter()
    for event in (event for moment in earlier for event in moment.events):
        scene.open(event)
        counter.blow(event)
        scene.close(event)
    scene.rewind(event for moment in acted for event in moment.events)
    falling = [prompt.fighter for prompt in view.prompts if prompt.kind == "breakfall"]
    takes = [Director(scene, counter, it, winners).take(falling if it is acted[-1] else ()) for it in acted]

    scene.rewind(())
    scene.postures |= dict.fromkeys(falling, "down")
    scene.airborne = {fighter.key for fighter in view.fighters if fighter.airborne}
    if view.over:
        scene.finish(winners)
    elif not (view.exchange or view.own_flow):
        scene.stand_down()
    return Script([figure.cue(who) for who, figure in scene.picture().items()], takes, _soon(scene))


def _is_opening(moments: Sequence[Moment]) -> bool:
    """Whether these begin the fight, and go no further than the roll for initiative."""
    told = {event.kind for moment in moments for event in moment.events}
    return told & STAGED.keys() == {kinds.FIGHT_STARTS}


def _soon(scene: Scene) -> list[Cue]:
    wound_up = ((who, strike) for who, strike in scene.strikes.items() if who in scene.wound_up)
    poses = ((who, pose) for who, strike in wound_up for pose in (stride(1), *strike.animation.poses))
    return [{"who": who, "pose": pose} for who, pose in dict.fromkeys(poses)]
