"""`FightPlugin`: the hooks through which an optional module changes a fight.

A module's `rules/fight.py` subclasses it, overrides what it needs, and names an instance `PLUGIN`. A hook that is
given a `State` must change nothing: buttons, odds and bots call it freely. One that is given a `Bout` may change it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar, Unpack

from pydantic import ValidationError

from campaigns.rulebook.modules import load_plugins
from characters.rules import Move, Sheet

from .actions import Action, Refused
from .blow import Blow
from .bout import Bout, ConditionHook
from .chances import Odds
from .choice import Choice, Cost, Verb
from .events import Viewer
from .frozen import replace
from .gm_actions import ModuleRuling
from .hexes import Hex
from .kinds import Remark, Tone, module_kind
from .kit import Bonus
from .records import FIGHT_RULES, Record, RecordShapes, adapter
from .setup import Entrant, Setup
from .state import Attack, Contest, Fighter, State

ANY_TIME = "any-time"  # in `FightPlugin.verbs`, in place of a question


@dataclass(frozen=True, slots=True)
class Gauge:
    """A number on a fighter's card, which the GM can set. With `most` it is drawn as a bar, and without as pips."""

    id: str  # unique among all modules
    label: str
    value: int
    most: int | None = None
    secret: bool = False  # only for their player and the GM
    drawn: bool = True  # or it is only a field in the GM's console


@dataclass(frozen=True, slots=True)
class Marker:
    """A labelled spot on the map, which takes up no room. Without a map it is listed."""

    label: str
    at: Hex | None = None


Own = TypeVar("Own", bound=Record, covariant=True)
Shared = TypeVar("Shared", bound=Record, covariant=True)
Shape = TypeVar("Shape", bound=Record)


class FightPlugin(RecordShapes, ConditionHook, Generic[Own, Shared]):
    id: ClassVar[str]
    own_shape: type[Own]  # kept for each fighter
    shared_shape: type[Shared]  # kept for the fight
    # New kinds of action, under the question that they answer ("turn", one of `questions`...) or `ANY_TIME`.
    verbs: Mapping[str, Mapping[str, Verb]] = {}
    # New questions, each with its words to the fighter and to the rest: ("Help?", "to help").
    questions: Mapping[str, tuple[str, str]] = {}
    # Ways for bots to play that the balance lab offers, with their names. It puts one in a record's `tactic`.
    tactics: Mapping[str, str] = {}

    # What the module keeps. It is part of the state, so storage, undo and replay need nothing more.

    def own(self, me: Fighter) -> Own:
        """The module's record of this fighter."""
        record = me.modules[self.id]
        assert isinstance(record, self.own_shape)
        return record

    def keep(self, bout: Bout, key: str, /, **changes: Any) -> None:
        """Change fields of a fighter's record. A field that it lacks raises `TypeError`."""
        me = bout[key]
        record: Record = self.own(me)
        bout.set(key, modules={**me.modules, self.id: replace(record, **changes)})

    def shared(self, state: State) -> Shared:
        """The module's record of the whole fight."""
        record = state.modules[self.id]
        assert isinstance(record, self.shared_shape)
        return record

    def share(self, bout: Bout, /, **changes: Any) -> None:
        """Change fields of the fight's record. A field that it lacks raises `TypeError`."""
        record: Record = self.shared(bout.state)
        bout.update(modules={**bout.state.modules, self.id: replace(record, **changes)})

    def facts(self, state: State, key: str) -> Mapping[str, Any]:
        """What the module wrote on this fighter's sheet, or the roster on a simplified NPC."""
        return state.sheet(key).modules.get(self.id, {})

    def say(
        self, bout: Bout, kind: str, who: str | None, text: str, *, tone: Tone = "note", **more: Unpack[Remark]
    ) -> None:
        """Adds a line to the log. It is stored in words, so old fights read the same whatever becomes of the module.

        `more` goes to `Bout.tell`. A `shout` in it is called out on every screen.
        """
        bout.tell(module_kind(self.id, kind), who, text=text, tone=tone, **more)

    # Starts and ends of fights, rounds and turns

    def set_up(self, setup: Setup) -> Setup:
        """Change or refuse the set-up. It must leave its own result as it is, since exported scripts hold that."""
        return setup

    def first_shared(self, state: State) -> Shared:
        """The fight's record at the start. `Setup.modules` may give any field its first value."""
        return self._read(self.shared_shape, state.setup.modules)

    def first_own(self, state: State, entrant: Entrant) -> Own:
        """A fighter's record as they enter. `Entrant.modules` may give any field its first value."""
        return self._read(self.own_shape, entrant.modules)

    def _read(self, shape: type[Shape], given: Mapping[str, object]) -> Shape:
        key: type = shape
        try:
            record: Shape = adapter(key).validate_python(given.get(self.id, {}))
        except ValidationError as error:
            first = error.errors()[0]
            raise Refused(f"{self.id}: {'.'.join(map(str, first['loc']))[:60]}: {first['msg']}.") from None
        return record

    def fight_starts(self, bout: Bout) -> None:
        """Everyone is in, and nobody has rolled."""

    def round_starts(self, bout: Bout) -> None:
        """After everyone has gained their AP."""

    def turn_starts(self, bout: Bout, key: str) -> None:
        """`rounds.end_turn` here costs them the turn."""

    def exchange_ends(self, bout: Bout) -> None:
        """An attack, its answers and its falls are all over."""

    def fight_ends(self, bout: Bout) -> None:
        """`bout.state.winner` is set."""

    def carry_over(self, state: State, key: str, usual: tuple[int, int]) -> tuple[int, int]:
        """The Health lost and the Ki spent that go onto their own sheet afterwards."""
        return usual

    # Choices. For each one these are called in this order, and `acts` only once it is taken.

    def bonuses(self, state: State, me: Fighter, action: Action, move: Move) -> Iterable[Bonus]:
        """Bonuses for every hit of an attack or a counter. Read amounts from `action.spend`."""
        return ()

    def price(self, state: State, me: Fighter, choice: Choice, cost: Cost) -> Cost:
        """Change a choice's cost, before it is checked against what the fighter has."""
        return cost

    def adjust_choice(self, state: State, me: Fighter, choice: Choice) -> None:
        """Change any finished choice: `choice.spend`, `choice.add_dice`, `choice.unless`, its `av`, its notes."""

    def acts(self, bout: Bout, action: Action, choice: Choice) -> None:
        """Just before any choice is carried out. Take payment for `choice.spent(id)` here."""

    def acted(self, bout: Bout, action: Action, choice: Choice) -> None:
        """Just after it. What this does to an attacker's own record is undone if they take the attack back."""

    # Numbers of the core rules. Each is given the usual one, as earlier modules have left it.

    def ap_gain(self, state: State, me: Fighter, usual: int) -> int:
        """The AP gained for the round that is starting."""
        return usual

    def pace(self, state: State, me: Fighter, move: Move, usual: int) -> int:
        """The hexes that a maneuver lets them move."""
        return usual

    def success_points(self, state: State, attack: Attack, usual: int) -> int:
        """The Success Points of a hit that has landed."""
        return usual

    def knock_back(self, state: State, me: Fighter, usual: int) -> int:
        """The hexes that they are shoved, before any recovery."""
        return usual

    def fights_prone(self, state: State, me: Fighter) -> bool:
        """Whether being prone only keeps them from moving."""
        return False

    # Blows. `afflicted` follows these two.

    def weigh(self, state: State, blow: Blow) -> None:
        """Change what a blow would do. The odds come through here too."""

    def struck(self, bout: Bout, blow: Blow) -> None:
        """The blow has been dealt and logged. Its knock-down, hold and the like are still to come."""

    # Questions of the module's own. They come before the fight's.

    def advance(self, bout: Bout) -> bool:
        """Take one step that needs no decision, or return False. Roll no dice here: only a choice can."""
        return False

    def concluded(self, bout: Bout, contest: Contest) -> None:
        """A contest of the kind "module" is over. Put the module's id in its `use`, and a `label` on each check.

        The core asks for its rolls, gives their odds and offers digging deep. Saying what came of it is left to this.
        """

    def asked(self, state: State) -> Mapping[str, str]:
        """Who is waited on, all at once, and for which of `questions`."""
        return {}

    def automatic(self, state: State, me: Fighter, question: str) -> Action | None:
        """An answer to one of `questions` that needs no tap."""
        return None

    # Showing, and the GM

    def gauges(self, state: State, me: Fighter) -> Iterable[Gauge]:
        return ()

    def set_gauge(self, bout: Bout, key: str, id: str, to: int) -> None:
        """By default a gauge is the field of that name in the fighter's record."""
        self.keep(bout, key, **{id.replace("-", "_"): to})

    def conditions(self, state: State, me: Fighter) -> Iterable[str]:
        """Labels on the fighter's card, for all to see."""
        return ()

    def in_hand(self, me: Fighter) -> str:
        """The id of a weapon that the module has put in their hand, for all to see."""
        return ""

    def markers(self, state: State) -> Iterable[Marker]:
        """Labelled spots on the map, for all to see."""
        return ()

    def outcome(self, state: State, attack: Attack) -> str:
        """What the hit that is on its way would do to its target, if that is not just its damage."""
        return ""

    def has_health(self, sheet: Sheet) -> bool:
        """False for an NPC whose Health is only a token that says whether they are out, and so is not shown."""
        return True

    def vitals(self, sheet: Sheet) -> Mapping[str, int]:
        """More numbers for the head of an NPC's stat block."""
        return {}

    def scene(self, state: State, viewer: Viewer) -> object:
        """Whatever the module's own templates need, holding only what this viewer may know: `View.scenes[id]`."""
        return None

    def rulings(self, state: State, me: Fighter) -> Mapping[str, str]:
        """What the GM may tick for this fighter in the console: each `ModuleRuling.do`, and its label."""
        return {}

    def rule(self, bout: Bout, ruling: ModuleRuling) -> None:
        """Carry out one of `rulings`."""
        raise Refused("The GM has no such ruling.")

    # Odds and bots

    def odds(self, state: State, me: Fighter, choice: Choice) -> Odds | None:
        """The odds of a legal choice in a fight that the module runs itself. `state` is as the viewer knows it."""
        return None

    def advise(self, state: State, me: Fighter, action: Action | None) -> Action | None:
        """A legal action to take in place of the one that a bot has picked. That is None for one of `questions`."""
        return action


@cache
def plugins_of(modules: tuple[str, ...]) -> tuple[FightPlugin[Record, Record], ...]:
    """The plug-ins of these modules. Other modules are not even imported."""
    return load_plugins(modules, FIGHT_RULES, FightPlugin)


def active_plugins(state: State) -> tuple[FightPlugin[Record, Record], ...]:
    modules = state.setup.rules.modules
    return plugins_of(modules) if modules else ()


def advised(state: State, key: str, action: Action | None) -> Action | None:
    """A bot's action, after each of the fight's modules has had the chance to replace it."""
    for plugin in active_plugins(state):
        action = plugin.advise(state, state.fighters[key], action)
    return action
