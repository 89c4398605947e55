"""What a fighter may do now. The buttons, the bots and `apply` all ask here."""

from collections.abc import Container, Iterator, Mapping

from .actions import LONGEST_TEXT, Action, Refused
from .choice import GROUPS, AddOn, Choice, Verb
from .frozen import replace
from .prompts import asked, prompt_id, prompts
from .state import Fighter, State
from .verbs import verb_table

_BLANK = Action("", "")  # copying one is quicker than making one
_GROUP_ORDER = {group: place for place, group in enumerate(GROUPS)}


def verbs_for(state: State, me: Fighter) -> Mapping[str, Verb]:
    return {} if state.over or me.out else verb_table(state).verbs[asked(state).get(me.key)]


def offers(state: State, me: Fighter, verbs: Mapping[str, Verb]) -> Iterator[Choice]:
    """The choices of these verbs, legal or not, without add-ons."""
    for do, verb in verbs.items():
        for use in verb.uses(state, me):
            yield verb.offer(state, me, replace(_BLANK, by=me.key, do=do, use=use, prompt=prompt_id(state, me.key)))


def choices(state: State, fighter: str, *, add_ons: bool = True, only: Container[str] | None = None) -> list[Choice]:
    """Everything that the fighter might do now, legal or with its reason, in the order of `GROUPS`.

    `add_ons=False` leaves out the add-ons and notes, which take most of the time. `only` keeps just these verbs
    (`Action.do`), and does not work the others out.
    """
    me = state.fighters.get(fighter)
    if me is None:
        return []
    verbs = {do: verb for do, verb in verbs_for(state, me).items() if only is None or do in only}
    found = sorted(offers(state, me, verbs), key=lambda choice: _GROUP_ORDER[choice.group])
    return [_detailed(state, me, verbs[choice.action.do], choice) for choice in found] if add_ons else found


def preview(state: State, action: Action) -> Choice:
    """One choice, with the action's add-ons, target, amount and typed dice worked in. Its reason covers them all.

    Raises `Refused` if the action is not among the fighter's choices at all.
    """
    verb, choice = judge(state, action)
    return _detailed(state, state.fighters[action.by], verb, choice)


def action_for(state: State, fighter: str, choice_id: str) -> Action:
    """The bare action behind a `Choice.id` that a form has sent back."""
    do, colon, use = choice_id.partition(":")
    return Action(fighter, do, use if colon else None, prompt=prompt_id(state, fighter))


def judge(state: State, action: Action) -> tuple[Verb, Choice]:
    """The action's verb and its choice, whose `reason` says if it is illegal. Raises `Refused` if it is not offered."""
    me = state.fighters.get(action.by)
    if me is None:
        raise Refused("That fighter is not in this fight.")
    verb = verbs_for(state, me).get(action.do)
    if verb is None or action.use not in verb.uses(state, me):
        raise Refused(_not_now(state, me, action))
    if action.add:
        allowed = {extra.id for extra in verb.extras(state, me, action.use)}
        if stray := [id for id in action.add if id not in allowed or action.add.count(id) > 1]:
            raise Refused(f"“{stray[0][:60]}” cannot be added to that{' twice' if stray[0] in allowed else ''}.")
    choice = verb.offer(state, me, action)
    return verb, choice.unless(
        _bad_target(choice, action) or _bad_spend(choice, action) or _bad_numbers(choice, action)
    )


def _bad_target(choice: Choice, action: Action) -> str | None:
    if action.on is None:
        if choice.targets and not choice.target and not choice.target_optional:
            return "choose a target"
    elif action.on != choice.target:
        return next((t.reason for t in choice.targets if t.key == action.on), None) or "that is not one of its targets"
    if action.to is not None and action.to not in choice.hexes:
        return "it cannot be done from that hex" if choice.targets and choice.damage else "you cannot get to that hex"
    return None


def _bad_spend(choice: Choice, action: Action) -> str | None:
    for id, amount in action.spend.items():
        spend = next((spend for spend in choice.spends if spend.id == id), None)
        if spend is None and amount:
            return f"you cannot put “{id[:60]}” into it"
        if spend and not 0 <= amount <= spend.most:
            return f"choose from 0 to {spend.most} ({spend.label})"
    if action.text and not choice.asks:
        return "it takes no words"
    return f"keep it to {LONGEST_TEXT} characters" if len(action.text) > LONGEST_TEXT else None


def _bad_numbers(choice: Choice, action: Action) -> str | None:
    sides = {die.name: die.sides for die in choice.dice}
    for name, face in action.dice.items():
        if name not in sides:
            return "it does not roll that die"
        if not 1 <= face <= sides[name]:
            return f"a d{sides[name]} shows 1 to {sides[name]}"
    if not 0 <= action.dig <= choice.most_dig:
        return f"you can dig at most {choice.most_dig} Destiny on it"
    amount = choice.amount
    if action.amount is not None:
        if amount is None:
            return "it has no amount to choose" if action.amount else None
        if not amount.least <= action.amount <= amount.most:
            return f"choose from {amount.least} to {amount.most} ({amount.label})"
    return None


def _not_now(state: State, me: Fighter, action: Action) -> str:
    if state.over:
        return "The fight is over."
    if me.out:
        return f"{me.name} is out of the fight."
    move = state.kit(me.key).moves.get(action.use or "")
    if action.use and not move and action.do in ("use", "attack", "defend", "counter", "abort"):
        return f"{me.name} has no move “{action.use[:60]}”."
    what = f"use {move.name}" if move and action.do not in ("ready", "sheathe", "pick-up") else "do that"
    if asked(state).get(me.key) == "answer" and action.use in state.kit(me.key).attacks:
        return f"{me.name} cannot {what} as a defence here, only as a counter."
    if asked(state).get(me.key) == "turn":
        return f"{me.name} cannot {what} now."
    awaited = [p.waiting for p in prompts(state) if p.fighter == me.key or not state.fighters[p.fighter].hidden]
    return f"{me.name} cannot {what} now: the fight is waiting for {' and '.join(awaited) or 'the GM'}."


def _detailed(state: State, me: Fighter, verb: Verb, choice: Choice) -> Choice:
    action, add_ons = choice.action, []
    for extra in verb.extras(state, me, action.use):
        chosen = extra.id in action.add
        tried = choice if chosen else verb.offer(state, me, replace(action, add=(*action.add, extra.id)))
        add_ons.append(
            AddOn(extra.id, extra.label, extra.summary, chosen, tried.reason, tried.cost, tried.av, tried.damage)
        )
    choice.add_ons = tuple(add_ons)
    if move := choice.maneuver:
        parts = (", ".join(part.name for part in move.parts),) if move.parts else ()
        choice.notes = (*choice.notes, *parts, *move.notes)
    return choice
