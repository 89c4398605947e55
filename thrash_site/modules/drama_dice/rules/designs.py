"""Versatile attacks: specials that are designed as they are used."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from campaigns.rulebook import Formula, MoveEffect
from campaigns.rulebook.book import read_entry
from campaigns.rulebook.modules import modules
from campaigns.rulebook.schema import Amount, Frozen, Id, Line
from characters.rules import Move, Pick
from characters.rules.legality import techniques_needed
from characters.rules.loadout import Loadout
from characters.rules.movelist import MoveList
from combat.engine import Action, Choice, Fighter, State
from combat.engine.kit import Bonus

from . import ID

_SUMMARY = "Designed on the spot."


class Feature(Frozen):
    """A line of the construction table. A drawback has points below 0."""

    name: Line
    summary: Line
    points: Amount = 1
    most: Amount = 1
    excludes: Id | None = None
    counters: bool = False  # whatever attack it answers
    ap: Amount = 0
    ki: Amount = 0
    super: Amount = 0
    av: Amount = 0
    damage: Amount = 0
    move: Formula | None = None
    range: Amount = 0
    effects: dict[MoveEffect, Amount] = {}


@cache
def features() -> Mapping[str, Feature]:
    return {id: Feature(**data) for id, data in modules()[ID].catalogue["features"].items()}


def starting_moves(loadout: Loadout) -> Iterator[Move]:
    """A plain attack for each technique that the fighter has trained, and may use."""
    rulebook = loadout.rulebook
    plain = {"tier": "special", "summary": _SUMMARY}
    numbers = {name: rulebook.number(f"versatile-{name}") for name in ("ap", "move")}
    starts = {
        id: read_entry("maneuvers", id, plain | numbers | it) for id, it in modules()[ID].catalogue["starts"].items()
    }
    maneuvers = replace(rulebook, maneuvers={**rulebook.maneuvers, **starts})  # type: ignore[dict-item]
    loadout = Loadout(loadout.build, maneuvers)
    move_list = MoveList(loadout)
    for id, entry in starts.items():
        pick = Pick(id=id, key=id)
        trained = all(loadout.values[name] > 0 for name in techniques_needed(loadout, pick))
        if trained and not loadout.ban("maneuvers", entry) and (move := move_list.preview(pick)[0]):
            yield move


def _on_offer(action: Action) -> dict[str, Feature]:
    return {id: it for id, it in features().items() if action.do == "counter" or not it.counters}


def _design(state: State, me: Fighter, action: Action) -> Mapping[str, int]:
    """Until anything is chosen it is as Fast as it has to be, so that the pad offers it to a fighter with few AP."""
    if not action.spend.keys().isdisjoint(features()):
        return action.spend
    short = state.kit(me.key).moves[action.use or ""].ap.total - me.ap - me.bonus_ap
    return {id: 1 if it.counters else short for id, it in _on_offer(action).items() if it.counters or it.ap < 0}


def bonuses(state: State, me: Fighter, action: Action) -> Iterator[Bonus]:
    design = _design(state, me, action)
    for id, feature in _on_offer(action).items():
        if (times := min(feature.most, design.get(id, 0))) > 0:
            effects = {effect: amount * times for effect, amount in feature.effects.items()}
            if feature.counters and state.exchange:
                effects[MoveEffect(f"counters-{state.hit_of(state.exchange.attack).posture}")] = 1
            yield Bonus(
                feature.name,
                move=feature.move.evaluate(state.sheet(me.key).attributes).total if feature.move else 0,
                range=feature.range,
                effects=tuple(effects.items()),
                **{name: getattr(feature, name) * times for name in ("ap", "ki", "super", "av", "damage")},
            )


def offer(state: State, me: Fighter, choice: Choice) -> None:
    """Puts the table on the choice, and judges the design."""
    taken, design = {}, _design(state, me, choice.action)
    for id, it in _on_offer(choice.action).items():
        heading = "Enhancements" if it.points > 0 else "Drawbacks"
        if times := choice.spend(id, it.name, it.summary, most=it.most, default=design.get(id, 0), heading=heading):
            taken[id] = times
    points, allowed = sum(features()[id].points * times for id, times in taken.items()), state.rules["versatile-points"]
    choice.asks, choice.detail = "What do you call it?", f"Design it: {points} of {allowed} points used."
    if points > allowed:
        choice.unless(f"that design comes to {points} points, and a special may have {allowed}")
    for id in taken:
        if (other := features()[id].excludes) in taken:
            choice.unless(f"{features()[id].name} does not go with {features()[other].name}")


def described(choice: Choice) -> str:
    chosen = (spend for spend in choice.spends if spend.chosen and spend.id in features())
    return ", ".join(spend.label + " × 2" * (spend.chosen == 2) for spend in chosen) or "no frills"
