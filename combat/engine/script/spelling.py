"""Matching the names in a step, as people type them, to the keys of the fight as it stands."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from campaigns.rulebook.wording import listed
from characters.rules.files.names import squashed
from characters.rules.files.text import quoted
from combat.engine.gm_actions import BaseGmAction, EndFight, GmAction
from combat.engine.offers import verbs_for
from combat.engine.state import State

from .schema import DestinyStep, FighterStep, InitiativeStep

T = TypeVar("T")
Written = FighterStep | InitiativeStep | DestinyStep | GmAction


def matched(written: str, keys: Collection[str]) -> str:
    """The one key that differs from it only in letter case, accents, spaces or punctuation; or else itself."""
    if written in keys or not (wanted := squashed(written)):
        return written
    alike = {key for key in keys if squashed(key) == wanted}
    return alike.pop() if len(alike) == 1 else written


def rekeyed(values: Mapping[str, T], keys: Collection[str]) -> dict[str, T]:
    """An object by fighter. If two spellings mean one key it stays as written, so that neither value is lost."""
    found = {matched(name, keys): value for name, value in values.items()}
    return found if len(found) == len(values) else dict(values)


def respelt(state: State, step: Written) -> Written:
    """A name that matches nothing is left for the rules to refuse."""
    if isinstance(step, InitiativeStep):
        return step.model_copy(update={"initiative": rekeyed(step.initiative, state.fighters)})
    if isinstance(step, DestinyStep):
        return step.model_copy(update={"balances": rekeyed(step.balances, state.fighters)})
    if isinstance(step, EndFight) and step.winner:
        return EndFight(winner=matched(step.winner, {fighter.side for fighter in state.fighters.values()}))
    if on := getattr(step, "on", None):
        step = step.model_copy(update={"on": matched(on, _targets(state))})
    return step if isinstance(step, BaseGmAction) else _with_moves(state, step)


def _with_moves(state: State, step: FighterStep) -> FighterStep:
    me = state.fighters.get(matched(step.by, state.fighters))
    if me is None:
        return step
    verbs = verbs_for(state, me).values()
    offered = [(verb, use) for verb in verbs for use in verb.uses(state, me)]
    uses = {*state.kit(me.key).moves, *(use for _, use in offered if use)}
    names = {name: matched(value, uses) for name in ("use", "posture", "weapon") if (value := getattr(step, name))}
    fitting = ((verb, use) for verb, use in offered if step.with_ and use == names.get("use"))
    extras = {extra.id for verb, use in fitting for extra in verb.extras(state, me, use)}
    return step.model_copy(update={"by": me.key, **names, "with_": tuple(matched(id, extras) for id in step.with_)})


def _targets(state: State) -> list[str]:
    return [*state.fighters, *(prop.key for prop in state.objects)]


def unknown_key(state: State, step: Written) -> str | None:
    """What to say of a refused step that names someone who is not in the fight."""
    names = step.initiative if isinstance(step, InitiativeStep) else [step.by] if isinstance(step, FighterStep) else []
    checks = [*((name, list(state.fighters)) for name in names), (getattr(step, "on", None), _targets(state))]
    for name, keys in checks:
        if name and name not in keys:
            return f"There is no {quoted(name)} in this fight. The keys are {listed([quoted(key) for key in keys])}."
    return None
