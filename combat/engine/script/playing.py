"""Playing a script. Nothing is answered for a fighter here, unless the script gives them standing orders."""

from dataclasses import dataclass, field
from typing import Any

from combat.engine.actions import PARTIAL, Action, Refused
from combat.engine.autopilot import ordered_action
from combat.engine.events import GM, Event
from combat.engine.frozen import replace
from combat.engine.gm_actions import NextRound
from combat.engine.kit import ESCAPE, TAUNT
from combat.engine.offers import judge, verbs_for
from combat.engine.plugins import active_plugins
from combat.engine.prompts import OPTIONAL_QUESTIONS, asked
from combat.engine.state import Fighter, State
from combat.engine.steps import AnyAction, opening, step, with_destiny
from combat.engine.wording import log

from .reading import Script, ScriptStep
from .schema import DestinyStep, FighterStep, InitiativeStep
from .spelling import Written, respelt, unknown_key


@dataclass(slots=True)
class Playback:
    state: State
    events: list[Event] = field(default_factory=list)
    refused: tuple[int, str] | None = None  # the step, counting from 1, and the reason

    def do(self, action: AnyAction) -> None:
        taken = step(self.state, action)
        self.state = taken.state
        self.events += taken.events

    def to_json(self) -> dict[str, Any]:
        state = self.state
        data = {
            "round": state.round,
            "fighters": {key: _summary(state, fighter) for key, fighter in state.fighters.items()},
            "objects": {prop.key: {"health": prop.health} for prop in state.objects},
            "over": state.over,
            "winner": state.winner,
            "waiting": dict(asked(state)),
            "log": [str(line) for line in log(self.events, GM)],
        }
        return data | ({"refused": {"step": self.refused[0], "reason": self.refused[1]}} if self.refused else {})


def _summary(state: State, me: Fighter) -> dict[str, Any]:
    values = ("health", "ki", "super", "ap", "destiny", "prone", "out", "name", "side", "status", "bonus_ap", "at")
    summary = {name: getattr(me, name) for name in values} | {"airborne": bool(me.jump), "weapons": list(me.hands)}
    gauges = {gauge.id: gauge.value for plugin in active_plugins(state) for gauge in plugin.gauges(state, me)}
    return summary | ({"gauges": gauges} if state.rules.modules else {})


def play(script: Script) -> Playback:
    first = opening(script.setup)
    playback = Playback(first.state, first.events)
    _follow_orders(playback)
    for number, entry in enumerate(script.steps, 1):
        if not entry.during:
            _pass_up(playback, entry)
        state, told = playback.state, len(playback.events)
        written = respelt(state, entry.step)
        try:
            _take(playback, written, script)
        except Refused as refusal:
            return Playback(state, playback.events[:told], (number, unknown_key(state, written) or str(refusal)))
        _follow_orders(playback)
    if not script.pause:
        _pass_up(playback, None)
    return playback


def _follow_orders(playback: Playback) -> None:
    while True:
        state = playback.state
        answers = (ordered_action(state, state.fighters[key], question) for key, question in asked(state).items())
        if not (action := next(filter(None, answers), None)):
            return
        playback.do(action)


def _pass_up(playback: Playback, entry: ScriptStep | None) -> None:
    """Lets go each chance that the next step does not take, and rolls each check that it leaves out."""
    while questions := asked(playback.state):
        key, question = next(iter(questions.items()))
        if question not in OPTIONAL_QUESTIONS and question != "roll":
            return
        written = entry and respelt(playback.state, entry.step)
        if isinstance(written, FighterStep) and written.by == key and _verb(playback.state, written):
            return
        playback.do(Action(key, "roll" if question == "roll" else "pass"))
        _follow_orders(playback)


def _take(playback: Playback, written: Written, script: Script) -> None:
    if isinstance(written, FighterStep):
        _act(playback, _action(playback.state, written), script)
        contest = playback.state.contest
        if written.against is not None:
            if not (contest and contest.rival and contest.rival.roll is None):
                raise Refused("Nobody rolls against that.")
            playback.do(Action(contest.rival.by, "roll", dice={"roll": written.against}))
    elif isinstance(written, InitiativeStep):
        _initiative(playback, written, script)
    elif isinstance(written, DestinyStep):
        playback.state = with_destiny(playback.state, written.balances)
    else:
        playback.do(written)


def _initiative(playback: Playback, written: InitiativeStep, script: Script) -> None:
    state = playback.state
    if state.phase == "initiative":
        # A die for someone who is out is let pass, so that a script need not be edited round a knock-out.
        dice = {k: die for k, die in written.initiative.items() if k not in state.fighters or not state.fighters[k].out}
        for key in dice:
            if key not in state.due and state.rules.static_initiative:
                playback.do(Action(key, "reroll"))
        if missing := [key for key in state.due if key not in dice and not script.seeded]:
            raise Refused(f"{state.fighters[missing[0]].name} has no initiative roll.")
        for key, die in (dict.fromkeys(state.due) | dice).items():
            _act(playback, Action(key, "initiative", dice={} if die is None else {"roll": die}), script)
    if playback.state.round == state.round:
        playback.do(NextRound())


def _act(playback: Playback, action: Action, script: Script) -> None:
    _, choice = judge(playback.state, replace(action, on=None))
    if not choice.targets:  # naming the attacker in a defence or a counter does no harm
        action = replace(action, on=None)
    needed = choice.dice[:1] if choice.check else choice.dice
    missing = [die.name for die in needed if die.name not in action.dice]
    if missing and not script.seeded and judge(playback.state, action)[1].legal:
        raise Refused(f"{choice.label}: the step needs its “{missing[0]}”.")
    playback.do(action)


def _use(written: FighterStep) -> str | None:
    plain = {"escape": ESCAPE, "taunt": TAUNT}.get(written.do or "")
    return written.use or written.posture or written.weapon or plain


def _meanings(written: FighterStep) -> tuple[str, ...]:
    """The verbs that a step may stand for. The moment decides which."""
    keeps_guard = written.roll is None
    if written.as_ == "abort":
        return ("abort-to-guard", "abort") if keeps_guard else ("abort",)
    if written.as_:
        return ("counter",)
    if written.do:
        several = {"land": ("land", "end-turn"), "taunt": ("use",), "escape": ("escape", "defend")}
        return several.get(written.do, (written.do,))
    return (*(("guard",) if keeps_guard else ()), "defend", "breakfall", "escape", "attack", "use")


def _verb(state: State, written: FighterStep) -> str | None:
    me = state.fighters.get(written.by)
    if me is None:
        return None
    verbs = verbs_for(state, me)
    return next((do for do in _meanings(written) if do in verbs and _use(written) in verbs[do].uses(state, me)), None)


def _action(state: State, written: FighterStep) -> Action:
    if written.do == "land" and written.by in state.fighters and not state.fighters[written.by].jump:
        raise Refused(f"{state.fighters[written.by].name} is not in the air.")
    amount = next((n for n in (written.amount, written.ap, written.destiny) if n is not None), None)
    if written.do == "second-wind" and written.destiny:
        amount = written.destiny // state.rules["second-wind-destiny"]
    return Action(
        by=written.by,
        do=_verb(state, written) or _meanings(written)[-1],
        use=_use(written),
        on=written.on,
        add=(*written.with_, PARTIAL) if written.as_ == "partial-counter" else written.with_,
        amount=amount,
        dig=written.dig,
        dice=written.typed_dice,
        to=written.to,
        spend=written.spend,
        text=written.text or "",
    )
