"""What a fighter's choices light up on the map. Every hex, path and reason here is the engine's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from combat import engine
from combat.floor.geometry import HexArea, Spot, name, trail
from combat.screen.rendering import render_region


def needs_a_hex(choice: engine.Choice) -> bool:
    """Whether going somewhere is the whole point of it, so that a tap should first ask where."""
    return choice.group == "move" and len(choice.hexes) > 1


@dataclass(frozen=True)
class Range:
    choice: engine.Choice
    patch: HexArea


@dataclass(frozen=True)
class Mark:
    """A target on the map, with the reason if it cannot be chosen."""

    key: str
    name: str
    spot: Spot
    reason: str | None
    ways: Sequence[tuple[str, str]] = ()  # each path to it, and the ids of the choices that would take that path
    misses: str = ""  # the ids of the attacks that cannot get there


@dataclass(frozen=True)
class PromptHighlights:
    """The hexes and targets that light up for a prompted fighter who has opened no choice yet."""

    fighter: str
    ranges: list[Range]
    marks: list[Mark]


@dataclass(frozen=True)
class ChoiceHighlights:
    """The hexes, targets and path that light up for the choice that is open in the drawer."""

    patch: HexArea
    marks: list[Mark]
    way: str
    steps: int
    end: Spot
    to: str  # the hex that was picked, if one was
    needs_a_hex: bool

    @property
    def marks_html(self) -> str:
        return render_region("floor/marks", marks=self.marks)


def _places(view: engine.View) -> dict[str, engine.Hex]:
    everything: list[engine.FighterView | engine.Prop] = [*view.fighters, *view.objects]
    return {each.key: each.at for each in everything if each.at}


def prompt_highlights(
    view: engine.View, fighter: engine.FighterView, choices: Sequence[engine.Choice]
) -> PromptHighlights:
    assert fighter.at
    return PromptHighlights(fighter.key, list(_ranges(fighter.at, choices)), list(_marks(view, fighter.at, choices)))


def _ranges(start: engine.Hex, choices: Sequence[engine.Choice]) -> Iterator[Range]:
    """Each hex goes to the first move or defence that can end on it."""
    claimed = {start}
    for choice in choices:
        if choice.legal and choice.group in ("move", "defense") and (fresh := choice.hexes.keys() - claimed):
            claimed |= fresh
            yield Range(choice, HexArea.of(fresh))


def _marks(view: engine.View, start: engine.Hex, choices: Sequence[engine.Choice]) -> Iterator[Mark]:
    attacks = [choice for choice in choices if choice.action.do == "attack"]
    attacks = [choice for choice in attacks if choice.legal] or attacks[:1]
    tries: dict[str, list[tuple[engine.Choice, engine.Target]]] = {}
    for choice in attacks:
        for target in choice.targets:
            tries.setdefault(target.key, []).append((choice, target))
    places = _places(view)
    for key, tried in tries.items():
        ways: dict[str, list[str]] = {}
        for choice, target in tried:
            if choice.legal and not target.reason:
                ways.setdefault(trail(start, target.path), []).append(choice.id)
        yield Mark(
            key=key,
            name=target.name,
            spot=Spot(places[key]),
            reason=None if ways else _why_not(*tried[0]),
            ways=[(way, " ".join(ids)) for way, ids in ways.items()],
            misses=" ".join(choice.id for choice, target in tried if target.reason),
        )


def _why_not(choice: engine.Choice, target: engine.Target) -> str:
    """Being prone or out of AP says more than the distance does."""
    about_a_target = any(choice.reason == each.reason for each in choice.targets)
    return f"{choice.label}: {target.reason if about_a_target or choice.legal else choice.reason}"


def choice_highlights(view: engine.View, choice: engine.Choice) -> ChoiceHighlights | None:
    """None if the map has nothing to say about it."""
    places, to = _places(view), choice.action.to
    start = places.get(choice.action.by)
    if not start or not (choice.hexes or choice.targets) or choice.group == "turn":
        return None
    return ChoiceHighlights(
        patch=HexArea.of(choice.hexes),
        marks=[Mark(each.key, each.name, Spot(places[each.key]), each.reason) for each in choice.targets],
        way=trail(start, choice.way),
        steps=len(choice.way),
        end=Spot(choice.way[-1] if choice.way else start),
        to=name(to) if to else "",
        needs_a_hex=needs_a_hex(choice),
    )
