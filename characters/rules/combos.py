"""Putting a combo together, and what may go into one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from campaigns.rulebook import MoveEffect, Rulebook
from campaigns.rulebook.schema import Change, ComboRules, Entry

from .build import ComboPart
from .loadout import Loadout
from .move import Move, Option
from .problems import Problem, Reminder

QUICK_AP = 2


@dataclass(frozen=True, slots=True)
class ComboMeter:
    size: int  # the AP that the player chose, before upgrades
    used: int
    room: int
    cap: str = ""  # why its upgrades add less room than they say, if they do


def part_refusal(move: Move, *, first: bool) -> str | None:
    """Why a move cannot be this part of a combo, or None if it can."""
    if move.tier == "super":
        return f"{move.name} is a super, and a combo holds no supers."
    if move.kind == "combo":
        return f"{move.name} is a combo, and one combo cannot hold another."
    if move.kind == "defense":
        return None if first else f"{move.name} is a defence, so it can only open a combo."
    return None if move.kind == "attack" else f"{move.name} is not an attack."


def part_options(move: Move) -> tuple[Option, ...]:
    return tuple(option for option in move.options if MoveEffect.COUNTER_ONLY not in option.change.effects)


def fitted(parts: Sequence[ComboPart], moves: Mapping[str, Move]) -> tuple[ComboPart, ...]:
    """The parts without templates that they cannot take, as when a slot's move changes under its ticked boxes."""

    def fit(part: ComboPart) -> ComboPart:
        offered = {option.id for option in part_options(moves[part.use])}
        return part.replace(templates=[id for id in part.templates if id in offered])

    return tuple(fit(part) if part.use in moves else part for part in parts)


def name_of(id: str, loadout: Loadout) -> str:
    """Of a part or a template, even one that has left the sheet. Only what the catalogue lacks goes by its id."""
    pick, rulebook = loadout.build.pick(id), loadout.rulebook
    entry = _entry(pick.id if pick else id, rulebook)
    return (pick and pick.name) or (entry.name if entry else f"“{id}”")


def _entry(id: str, rulebook: Rulebook) -> Entry | None:
    sections = (rulebook.whole(name) for name in ("maneuvers", "weapons", "upgrades"))
    return next((section[id] for section in sections if id in section), None)


def _ban(id: str, loadout: Loadout) -> str | None:
    entry = loadout.rulebook.maneuvers.get(id)
    return loadout.ban("maneuvers", entry) if entry else None


def resolve_parts(
    parts: Sequence[ComboPart], moves: Mapping[str, Move], loadout: Loadout
) -> tuple[list[Move], list[str]]:
    """The parts that may be there, with their templates on, and a complaint about each of the others."""
    resolved, complaints = [], []
    for index, part in enumerate(parts):
        move = moves.get(part.use)
        if move is None:
            complaints.append(
                _ban(part.use, loadout) or f"{name_of(part.use, loadout)} is not one of this fighter's attacks."
            )
        elif refusal := part_refusal(move, first=index == 0):
            complaints.append(refusal)
        else:
            options = {option.id: option for option in part_options(move)}
            wanted = dict.fromkeys(part.templates)
            complaints += [
                _ban(id, loadout) or f"{move.name} cannot take {name_of(id, loadout)}."
                for id in wanted
                if id not in options
            ]
            resolved.append(move.using(options[id] for id in wanted if id in options))
    return resolved, complaints


def room_used(parts: Sequence[Move], rulebook: Rulebook) -> int:
    opener = rulebook.number("defensive-opener-ap")
    return sum(part.ap.total + (opener if part.kind == "defense" else 0) for part in parts)


def room(rules: ComboRules, size: int, upgrades: Sequence[Change]) -> int:
    holds = rules.holds.get(size, 0) + sum(change.holds for change in upgrades)
    if rules.most_times_own_ap is None:
        return holds
    own_ap = size + sum(change.ap for change in upgrades if change.holds)
    return min(holds, rules.most_times_own_ap * own_ap)


def meter(rules: ComboRules, size: int, used: int, upgrades: Sequence[Change]) -> ComboMeter:
    holds = room(rules, size, upgrades)
    if holds == rules.holds.get(size, 0) + sum(change.holds for change in upgrades):
        return ComboMeter(size, used, holds)
    times = "twice" if rules.most_times_own_ap == 2 else f"{rules.most_times_own_ap} times"
    return ComboMeter(size, used, holds, f"it holds at most {times} its own AP")


def wasted_upgrades(
    combo: Move, rules: ComboRules, meter: ComboMeter, upgrades: Sequence[tuple[str, Change]]
) -> Iterator[Reminder]:
    """One for each upgrade, by name, that the combo could lose and have as much room."""
    changes = [change for _, change in upgrades]
    for name, index in {name: index for index, (name, change) in enumerate(upgrades) if change.holds > 0}.items():
        if room(rules, meter.size, changes[:index] + changes[index + 1 :]) == meter.room:
            which = f"One {name}" if sum(name == other for other, _ in upgrades) > 1 else name
            yield Reminder(f"{which} adds no room to {combo.name}: {meter.cap}.", "maneuvers")


def smallest_size(rules: ComboRules, used: int, upgrades: Sequence[Change]) -> int:
    return min((size for size in rules.holds if room(rules, size, upgrades) >= used), default=max(rules.holds))


def combo_problems(combo: Move, rules: ComboRules, meter: ComboMeter) -> Iterator[Problem]:
    def repeat(message: str) -> Problem:
        return Problem("combo-repeat", f"{combo.name} {message}", "maneuvers", combo.key)

    if meter.size not in rules.holds:
        message = f"{combo.name} must cost {min(rules.holds)} to {max(rules.holds)} AP, not {meter.size}."
        yield Problem("combo-budget", message, "maneuvers", combo.key)
    elif meter.used > meter.room:
        message = f"{combo.name} has {meter.used} AP of moves in it, and room for {meter.room}."
        yield Problem("combo-budget", message, "maneuvers", combo.key)

    if rules.most_repeats is not None:
        for title, count in Counter(part.title for part in combo.parts).items():
            if count > rules.most_repeats:
                yield repeat(f"has {title} {count} times; the most is {rules.most_repeats}.")
    quick = sum(part.ap.total == QUICK_AP for part in combo.hits)
    if rules.most_quick_parts is not None and quick > rules.most_quick_parts:
        yield repeat(f"has {quick} parts that cost {QUICK_AP} AP; the most is {rules.most_quick_parts}.")
    grapples = sum(part.type == "grapple" for part in combo.hits)
    if rules.most_grapples is not None and grapples > rules.most_grapples:
        yield repeat(f"has {grapples} grapples; the most is {rules.most_grapples}.")
