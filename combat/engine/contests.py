"""The checks that are not attacks, and what follows from each."""

from campaigns.rulebook import FighterEffect, MoveEffect

from . import kinds
from .bout import Bout
from .conditions import defer_fall, drop_weapon, let_go
from .falls import next_fall
from .plugins import active_plugins
from .state import Contest, ContestCheck

LABELS = {
    "recover": "Recover",
    "grip": "Keep hold of your weapon",
    "escape": "Keep the hold",
    "taunt": "Keep your cool",
    "finesse": "Super Finesse",
}


def unrolled(contest: Contest) -> ContestCheck | None:
    """The side that has yet to roll, if any."""
    return next((check for check in (contest.check, contest.rival) if check and check.roll is None), None)


def loser(contest: Contest) -> tuple[ContestCheck, int] | None:
    """Who is behind, and how much more would turn it. A target number cannot dig."""
    if contest.margin < 0:
        return contest.check, -contest.margin
    return (contest.rival, contest.margin + 1) if contest.rival else None


def conclude(bout: Bout, contest: Contest) -> None:
    """Apply the result of a contest whose dice are final."""
    if contest.kind == "module":
        for plugin in active_plugins(bout.state):
            plugin.concluded(bout, contest)
        return
    me, won = contest.check.by, contest.margin >= 0
    rival = contest.rival.by if contest.rival else None
    told: kinds.Contest = {"who": me, "contest": contest.kind, "won": won}
    if rival:
        told["on"] = rival
    bout.emit(kinds.CONTEST.of(told))
    if contest.kind == "grip" and not won:
        drop_weapon(bout, me)
    elif contest.kind == "recover" and won and (fall := next_fall(bout.state)):
        defer_fall(bout, fall.who, fall.by, push_floors=False, hexes=max(0, fall.hexes - contest.margin - 1))
    elif contest.kind == "escape" and won and rival:
        let_go(bout, rival)
    elif contest.kind == "taunt" and won and rival and contest.use:
        _apply_taunt(
            bout, bout.state.kit(me).moves[contest.use].effect(MoveEffect.DRAINS_SUPER), rival, contest.margin + 1
        )


def _apply_taunt(bout: Bout, drains_every: int, victim: str, points: int) -> None:
    """Apply a successful taunt to its victim's Super."""
    if drains_every:
        bout.gain_super(victim, -points // drains_every, "the taunt")
    badly = points >= bout.rules["bad-taunt-points"]
    fury = bout.state.effect(victim, FighterEffect.SUPER_ON_BAD_TAUNT) if badly else 0
    bout.gain_super(victim, fury or bout.state.effect(victim, FighterEffect.SUPER_ON_TAUNT), "rage")
